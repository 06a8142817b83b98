"""Each world's melody, by its folder's name without the number, in the format of `marble.audio.melody`."""

TUNES: dict[str, bytes]
