"""A result's Python call and command, described as values rather than as text."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from gosim_core.io.source import Upload


class Step:
    """A name with arguments. Options that are None are left out."""

    def __init__(self, name: str, /, *arguments: Any, **options: Any) -> None:
        self.name = name
        self.arguments = arguments
        self.options = {key: value for key, value in options.items() if value is not None}


class Call(Step):
    """`gosim.<name>(data, *arguments, **options)`. A call may be the argument of another."""


class Command(Step):
    """`gosim <name> <arguments> --option value`.

    A list repeats its option, a dict repeats it as KEY=VALUE, True is a bare flag and False is left out.
    """


def pasted(name: str, content: pd.DataFrame | Sequence[Any] | str) -> Upload:
    """Input that never was a file, as one: a table, a list of names or of rows, or text."""
    if not isinstance(content, str):
        header = isinstance(content, pd.DataFrame)
        content = pd.DataFrame(content).to_csv(sep="\t", index=False, header=header, lineterminator="\n")
    return Upload(name, content.encode())


def leaves(value: Any) -> Iterator[Any]:
    """Every single value within steps and containers."""
    if isinstance(value, Step):
        value = (value.arguments, value.options)
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for member in value:
            yield from leaves(member)
    else:
        yield value
