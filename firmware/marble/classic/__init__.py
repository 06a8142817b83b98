"""Classic: one maze after another, against the clock."""
