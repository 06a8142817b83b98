"""Where a line may end: at a space, or beside a Chinese character."""

_WIDE_FROM = "\u2e80"
_NEVER_FIRST = "!%),.:;?]}\u2019\u201d\u2026\u3001\u3002\u3009\u300b\u300d\u300f\u3011"
_NEVER_FIRST += "\uff01\uff05\uff09\uff0c\uff0e\uff1a\uff1b\uff1f"
_NEVER_LAST = "([{\u2018\u201c\u3008\u300a\u300c\u300e\u3010\uff08"


def pieces(text: str) -> "list[str]":
    """Split a text into pieces that must not be broken. One that follows a space starts with it."""
    found: list[str] = []
    for word in text.split():
        if len(word) == len(word.encode()):  # ASCII, which is quicker taken whole
            found.append(" " + word)
            continue
        before = ""
        for character in word:
            if not before:
                found.append(" ")
            elif (
                max(before, character) >= _WIDE_FROM
                and character not in _NEVER_FIRST
                and before not in _NEVER_LAST
            ):
                found.append("")
            found[-1] += character
            before = character
    return found
