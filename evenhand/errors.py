"""Failures that a user can mend."""


class InputError(ValueError):
    """Unusable input or settings.

    The message names the file, column, row or value and the way to mend it. It is shown to the
    person who owns the data and is never logged, because it may quote a cell.
    """

    def __init__(self, message: str, *, option: str | None = None) -> None:
        """`option` is the setting that mends it, so that each interface can point to its own."""
        super().__init__(message)
        self.option = option
