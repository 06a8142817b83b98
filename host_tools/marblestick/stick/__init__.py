"""Working with a real stick over USB: finding it, talking to its REPL, and installing the game safely."""
