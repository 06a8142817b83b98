"""The screens and the parts of screens that the modes share."""
