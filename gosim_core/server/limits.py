"""How much a dashboard takes on. The administrator sets each by an environment variable."""

import os

from gosim_core.errors import GosimError


def result_cache_bytes() -> int:
    return _setting("GOSIM_RESULTS_MB", 1024) << 20


def excess(*, pairs: int = 0, cells: int = 0, result_bytes: int = 0) -> str | None:
    """The first limit that a job of this size breaks, as a sentence."""
    sizes = (
        (pairs, _setting("GOSIM_MAX_PAIRS", 10_000_000), "scores of listed pairs"),
        (cells, _setting("GOSIM_MAX_CELLS", 1_000_000_000), "scores"),
        (result_bytes >> 20, result_cache_bytes() >> 21, "MB for its result"),
    )
    for size, limit, unit in sizes:
        if size > limit:
            return f"This job needs {size:,} {unit}, and the dashboard's limit is {limit:,}."
    return None


def _setting(name: str, default: int) -> int:
    value = os.environ.get(name, str(default))
    if not value.isdecimal():
        raise GosimError(f"{name} must be a whole number, not {value!r}.")
    return int(value)
