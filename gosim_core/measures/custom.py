"""Measures that users write as plain Python functions."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from gosim_core.errors import GosimError
from gosim_core.measures.parameters import Number
from gosim_core.measures.registry import BUILT_IN, MEASURES
from gosim_core.measures.scorer import Scorer
from gosim_core.measures.spec import Measure
from gosim_core.model.corpus import Corpus


@dataclass(frozen=True, eq=False, repr=False)
class Gene:
    """What a user's measure knows of a gene, within one aspect."""

    _corpus: Corpus
    _number: int

    @cached_property
    def terms(self) -> frozenset[str]:
        """The ids of its direct terms."""
        return frozenset(self._corpus.graph.ids[self._corpus.terms.row(self._number)])

    @cached_property
    def ancestors(self) -> frozenset[str]:
        """Those and every term above them."""
        return frozenset(self._corpus.graph.ids[self._corpus.closure.row(self._number)])

    @cached_property
    def ic(self) -> dict[str, float]:
        """The information content of each of `ancestors`."""
        terms = self._corpus.closure.row(self._number)
        return dict(
            zip(self._corpus.graph.ids[terms], self._corpus.information(terms=terms).tolist(), strict=True)
        )


class _FunctionScorer(Scorer):
    pair_step = 1024
    band = 8

    def __init__(self, function: Callable[..., float | None], corpus: Corpus, /, **values: Any) -> None:
        self.function = partial(function, **values)
        self.gene = cache(partial(Gene, corpus.with_sets(corpus.terms)))  # a copy, which frees the original

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.array(
            list(map(self.function, map(self.gene, a.tolist()), map(self.gene, b.tolist()))), float
        )


def register_measure(
    name: str,
    function: Callable[..., float | None],
    *,
    parameters: Mapping[str, Iterable[float]] | None = None,
    symmetric: bool = True,
    bounded: bool = False,
    citation: str = "",
) -> None:
    """Make `function(gene_a, gene_b, **parameters)` a measure for every call in this process.

    Each gene has `terms`, `ancestors` and `ic`. The function returns a number, or None for no score.
    `parameters` maps each name to its (default, lowest, highest). `bounded` promises scores from 0 to 1.

    >>> register_measure("shared", lambda a, b: len(a.terms & b.terms))
    """
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        raise GosimError(f"A measure's name takes lower-case letters, digits, - and _, unlike {name!r}.")
    if name in BUILT_IN:
        raise GosimError(f"{name} is one of gosim's own measures. Choose another name.")
    MEASURES[name] = Measure(
        name=name,
        title=name,
        description=function.__doc__ or "A measure defined by the user.",
        citation=citation,
        formula="",
        range="0 to 1" if bounded else "any",
        scorer=partial(_FunctionScorer, function),
        parameters=tuple(Number(key, key, *map(float, bounds)) for key, bounds in (parameters or {}).items()),
        symmetric=symmetric,
        bounded=bounded,
    )
