"""Made at build time by `marblestick.assets.bmi270`."""

NOTICE: str
"""Bosch's copyright and licence, which go wherever the image goes."""

IMAGE: bytes
"""The 8192 bytes that the BMI270 needs after each reset."""
