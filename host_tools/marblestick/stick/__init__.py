"""A real stick on USB: finding it, talking to its REPL, and installing the game safely."""
