"""Long names made to fit."""

import textwrap

from gosim_core.plots.style import escape


def shorten(text: object, width: int = 48) -> str:
    """Escaped for Plotly, and cut in the middle, since GO names often differ only at the end."""
    text, tail = str(text), width // 3
    return escape(text if len(text) <= width else f"{text[: width - tail - 1]}…{text[-tail:]}")


def wrap(text: str, width: int, lines: int = 4) -> list[str]:
    """Not escaped."""
    return textwrap.wrap(text, width, max_lines=lines, placeholder=" …", break_long_words=False)


def fold(text: str, width: int, lines: int) -> str:
    """Escaped for Plotly, on several lines."""
    return "<br>".join(map(escape, wrap(text, width, lines))) if lines > 1 else shorten(text, width)
