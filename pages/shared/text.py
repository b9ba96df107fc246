"""Messages. Streamlit reads most of them as Markdown, so users' text goes through `escape`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import streamlit as st

from gosim_core.errors import GosimError

if TYPE_CHECKING:
    from gosim_core.model.dataset import Dataset

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns these into links, icons, arrows and dashes even when they are escaped.
_SPOTTED_LATER = re.compile(
    r"(?<=https:)|(?<=http:)|(?<=www)(?=\.)|(?<=@)|(?<=:)(?=[\w/+-]+:)|(?<=[<>~-])(?=[-=>])"
)
_WORD_JOINER = "\u2060"


def escape(value: object) -> str:
    """Markdown that shows `value` as typed."""
    return _PUNCTUATION.sub(r"\\\g<0>", _SPOTTED_LATER.sub(_WORD_JOINER, str(value))).replace("\n", "  \n")


def error(cause: Exception | str) -> None:
    st.error(escape(cause), icon=":material/error:")


@contextmanager
def errors() -> Iterator[None]:
    """Show a mistake in the visitor's files or options as one message, and carry on after the block."""
    try:
        yield
    except GosimError as cause:
        error(cause)


def uncaught(cause: Exception) -> bool:
    """The last resort, also for callbacks and fragments. The traceback goes to the server's log only."""
    if isinstance(cause, GosimError):
        error(cause)
    else:
        error(
            "Something went wrong in gosim. Your data is still loaded; the details are in the server's log."
        )
    return True


def releases(data: "Dataset") -> None:
    st.caption(escape(data.releases))
