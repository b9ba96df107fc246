"""The errors gosim raises on purpose. Their text is written for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class GosimError(ValueError):
    """A mistake in the user's files or options."""


class InputError(GosimError):
    """A file that cannot be used."""

    def __init__(self, file: str, cause: str) -> None:
        super().__init__(file, cause)
        self.file = file
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"


def unknown_choice(kind: str, value: object, choices: Iterable[str]) -> GosimError:
    """The error for a name that is not among `choices`."""
    choices = list(choices)
    close = get_close_matches(str(value), choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return GosimError(f"Unknown {kind} {value!r}.{hint} Choices: {', '.join(choices) or 'none'}.")
