"""Composing pictures, and sending them to the LCD."""
