"""These tests are a package, so that their browsers close after the last of them."""
