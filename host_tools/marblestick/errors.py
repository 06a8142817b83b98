"""The errors and warnings that users are meant to see."""

import sys


class UserError(Exception):
    """Something the user can mend. The message is one line: the cause, then the way out."""


def warn(message: object) -> None:
    print(f"marblestick: {message}", file=sys.stderr)
