"""This package finds a real stick on USB, talks to its REPL, and installs the game safely."""
