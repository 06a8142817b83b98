"""The sound effects. Each is a tuple of (hertz, milliseconds), and 0 Hz is a rest."""

WIN = ((523, 96), (659, 96), (784, 96), (1047, 400))
RECORD = ((523, 80), (659, 80), (784, 80), (1047, 80), (1319, 80), (1568, 320))
CHIME = ((784, 72), (1047, 160))
TONE = ((880, 400),)
