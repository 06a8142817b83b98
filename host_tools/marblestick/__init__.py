"""Host tools for Marblestick: the `marblestick` command and what it is made of."""
