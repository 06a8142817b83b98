"""The scripts that record the pictures of the docs. Run one as `python -m pictures.classic`."""
