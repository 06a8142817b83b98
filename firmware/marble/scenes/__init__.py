"""Each module here is the only way into one mode."""
