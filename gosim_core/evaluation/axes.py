"""The parameters that a grid varies, and their values."""

import math
from collections.abc import Iterable, Mapping, Sized
from typing import Any

import numpy as np

from gosim_core.errors import GosimError
from gosim_core.measures.parameters import Number
from gosim_core.measures.spec import Spec

Axes = dict[str, list[Any]]

MAX_CELLS = 20_000
STEPS = 21
_HVSM_AXES = ("w_parent", "w_child")


def numeric_parameters(spec: Spec) -> dict[str, Number]:
    return {each.name: each for each in spec.measure.parameters if isinstance(each, Number)}


def default_names(spec: Spec) -> list[str]:
    """The parameters to vary when the user names none."""
    names = list(_HVSM_AXES if spec.measure.name == "hvsm" else numeric_parameters(spec))[:2]
    if not names:
        raise GosimError(f"{spec.measure.name} has no numeric parameter to vary.")
    return names


def axes_of(spec: Spec, grid: Mapping[str, Any] | None) -> Axes:
    """Each parameter's checked values, given as a list, "LOW:HIGH:STEPS", "A,B,C" or None for its range."""
    grid = dict.fromkeys(default_names(spec)) if grid is None else grid
    if not isinstance(grid, Mapping) or not 1 <= len(grid) <= 2:
        raise GosimError("A grid gives the values of one or two parameters; `tune` searches more at once.")
    grid = {spec.measure.parameter(str(name)).name: values for name, values in grid.items()}
    given = {name: _listed(spec, name, values) for name, values in grid.items()}
    _require_few(math.prod(map(len, given.values())))
    return {name: _checked(spec, name, values) for name, values in given.items()}


def steps(low: float, high: float, count: int) -> list[float]:
    _require_few(count)
    return np.linspace(low, high, count).round(12).tolist()


def _listed(spec: Spec, name: str, values: Any) -> Any:
    if values is None:
        number = numeric_parameters(spec).get(name)
        if number is None or math.isinf(number.high - number.low):
            raise GosimError(f"Give the values of {name} to try.")
        return steps(number.low, number.high, STEPS)
    if isinstance(values, str):
        return (
            _range(name, values)
            if ":" in values and name in numeric_parameters(spec)
            else [value.strip() for value in values.split(",")]
        )
    if isinstance(values, Sized):
        return values
    return list(values) if isinstance(values, Iterable) else [values]


def _range(name: str, text: str) -> list[float]:
    try:
        first, last, third = text.split(":")
        low, high, count = float(first), float(last), int(third)
    except ValueError:
        count = 0
    if count < 1 or not math.isfinite(high - low):
        raise GosimError(f"{name}={text} is not LOW:HIGH:STEPS with a whole number of steps, such as 0:1:21.")
    return steps(low, high, count)


def _checked(spec: Spec, name: str, values: Iterable[Any]) -> list[Any]:
    checked = list(dict.fromkeys(spec.replace(**{name: value}).values()[name] for value in values))
    if not checked:
        raise GosimError(f"Give the values of {name} to try.")
    return checked


def _require_few(cells: int) -> None:
    if cells > MAX_CELLS:
        raise GosimError(f"A grid of {cells:,} cells is over the limit of {MAX_CELLS:,}: use fewer steps.")
