"""The firmware in a browser: the page, the static site that holds it, and a loopback server for that."""
