"""This package composes pictures, and sends them to the LCD."""
