"""The rule that turns any measure's scores into distances from 0 to 1."""

import numpy as np

from gosim_core.measures.spec import Spec


def for_distances(spec: Spec) -> Spec:
    """Without HVSM's certainty factor, with which a gene can be closer to another than to itself."""
    has_factor = any(parameter.name == "certainty" for parameter in spec.measure.parameters)
    return spec.replace(certainty=False) if has_factor else spec


def to_distances(scores: np.ndarray, spec: Spec) -> np.ndarray:
    """A pair whose score is undefined is as far apart as can be."""
    similarity = scores if spec.symmetric else (scores + scores.T) / 2
    top = 1 if spec.bounded else np.nanmax(similarity, initial=0) or 1
    distances = np.nan_to_num(1 - similarity / top, copy=False, nan=1).clip(0, 1)
    np.fill_diagonal(distances, 0)
    return distances


def distance_rule(spec: Spec) -> str:
    """`to_distances` in words."""
    score = "score" if spec.symmetric else "mean score of the two directions"
    scale = "" if spec.bounded else " / highest score in the matrix"
    return f"distance = 1 - {score}{scale}"
