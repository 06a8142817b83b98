"""Classic is one maze after another, against the clock."""
