"""Lab: one maze run again and again, to measure learning."""
