"""What the speaker plays. A tune is a tuple of (hertz, milliseconds); 0 Hz is a rest."""

_C4, _D4, _E4, _G4, _A4 = 262, 294, 330, 392, 440
_BEAT_MS = 180


def _phrase(*figure: int) -> "tuple[tuple[int, int], ...]":
    """Four notes, four times over, with the eleventh held for two beats."""
    return tuple((figure[beat % 4], 2 * _BEAT_MS if beat == 10 else _BEAT_MS) for beat in range(16))


MELODY = _phrase(_E4, _G4, _A4, _G4) + _phrase(_D4, _G4, _A4, _G4) + _phrase(_C4, _E4, _G4, _E4) + ((0, 120),)

WIN = ((523, 96), (659, 96), (784, 96), (1047, 400))
RECORD = ((523, 80), (659, 80), (784, 80), (1047, 80), (1319, 80), (1568, 320))
CHIME = ((784, 72), (1047, 160))
KNOCK = ((700, 48),)
TONE = ((880, 400),)
