"""The rules of rolling. They do no I/O, and run on CPython too."""
