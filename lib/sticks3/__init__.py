"""Drivers for the M5Stack StickS3."""
