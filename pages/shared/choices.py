"""The pages' controls that saved settings hold, and the values that each may take."""

from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from typing import Any

import streamlit as st

from gosim_core.errors import GosimError
from gosim_core.evaluation.negatives import SAMPLINGS
from gosim_core.evaluation.protocol import MISSING, PROTOCOLS
from gosim_core.measures.registry import parse_specs
from gosim_core.model.ontology import ASPECTS

Check = Callable[[Any], bool]


def _of(*kinds: type) -> Check:
    """For a control that falls back on its default when given a value outside its range."""
    return lambda value: type(value) in kinds and (not isinstance(value, int | float) or 0 <= value < 2**53)


def _among(*choices: str) -> Check:
    return lambda value: value in choices


def _measure(value: Any) -> bool:
    return isinstance(value, str) and bool(parse_specs(value))


def _several(check: Check) -> Check:
    return lambda values: isinstance(values, list) and all(map(check, values))


# By the key of the control. Inputs (pasted text, files, gene names) are left out on purpose.
_CHECKS: dict[str, Check] = {
    **dict.fromkeys(("*.measure", "score.proteome_measure"), _measure),
    **dict.fromkeys(("*.measures", "score.term_measures"), _several(_measure)),
    "*.aspect": _among(*ASPECTS),
    "*.aspects": _several(_among(*ASPECTS)),
    "labelled.protocol": _among(*PROTOCOLS),
    "labelled.sampling": _among("given", *SAMPLINGS),
    "labelled.missing": _among(*MISSING),
    **dict.fromkeys(("benchmark.no_iea", "benchmark.resample", "cessm.export.zero"), _of(bool)),
    **dict.fromkeys(("labelled.seed", "score.k", "cessm.top", "grid.*.steps"), _of(int)),
    "explore.clusters.count": _of(int, type(None)),
    **dict.fromkeys(("grid.*.low", "grid.*.high", "explore.terms.threshold"), _of(int, float)),
    **dict.fromkeys(("grid.*.Across", "grid.*.Up", "explore.ranking.rule"), _of(str)),
    **dict.fromkeys(("explore.clusters.linkage", "explore.terms.representative"), _of(str)),
}


def _check_for(key: str) -> Check | None:
    return next((check for pattern, check in _CHECKS.items() if fnmatchcase(key, pattern)), None)


def current_choices() -> dict[str, Any]:
    return {key: st.session_state[key] for key in sorted(map(str, st.session_state)) if _check_for(key)}


def check_choices(choices: Mapping[str, Any]) -> None:
    for key, value in choices.items():
        check = _check_for(key)
        if check is None:
            raise GosimError(f"no page has a control {key!r}.")
        if not check(value):
            raise GosimError(f"{key} cannot be {value!r}.")
