"""Journey on the host: level drawings, the autopilot that proves them fair, and their medal marks."""
