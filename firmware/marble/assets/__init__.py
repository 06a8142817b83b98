"""Data that `marblestick.assets` makes at build time. Each stub here describes one module."""
