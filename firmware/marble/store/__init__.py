"""This package decides what is remembered, and when it is written."""
