"""Code that runs on the stick during an update. `marblestick flash` and the install page both send it."""
