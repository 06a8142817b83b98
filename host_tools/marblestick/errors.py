"""The one kind of error that users are meant to see."""


class UserError(Exception):
    """Something the user can mend. The message is one line: the cause, then the way out."""
