"""Making sound."""
