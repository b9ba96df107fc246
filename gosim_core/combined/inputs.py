"""The numbers that describe a pair to the learner. None changes when the two genes are swapped.

Saved models depend on these definitions: a change to any of them needs a new model file version.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from gosim_core import progress
from gosim_core.combined.neighbourhoods import Neighbourhoods, gene_vectors
from gosim_core.combined.shared_terms import PROTEIN_COMPLEX, TermTables, Values
from gosim_core.engine.pairs import score_pairs
from gosim_core.measures.registry import parse_specs
from gosim_core.memo import Memo
from gosim_core.model.dataset import Dataset
from gosim_core.model.ontology import ASPECTS

MEASURES = parse_specs(["hvsm:certainty=false", "resnik:combine=bma", "simgic"])
NEIGHBOURHOOD = "All aspects: look-alike genes"


class Inputs(NamedTuple):
    names: list[str]
    groups: list[str]
    values: np.ndarray  # float32, a row per pair


class Describer:
    """Describes pairs among `genes`. An aspect in which a gene has no term gives zeros, counts included."""

    def __init__(self, data: Dataset, genes: np.ndarray) -> None:
        self._data = data
        self._tables = {
            aspect: Memo.shared.get(data, ("term tables", aspect), partial(_term_tables, data, aspect))
            for aspect in ASPECTS
        }
        vectors = Memo.shared.get(data, "gene vectors", partial(gene_vectors, list(self._tables.values())))
        self._neighbourhoods = Neighbourhoods(*vectors, np.unique(genes).astype(np.int32))

    def describe(self, a: np.ndarray, b: np.ndarray) -> Inputs:
        # One order for both spellings of a pair, with equal first genes adjacent, which the kernels exploit.
        a, b = np.minimum(a, b).astype(np.int32), np.maximum(a, b).astype(np.int32)
        order = np.argsort(a, kind="stable")
        columns = []
        for group, name, values in self._inputs(a[order], b[order]):
            if isinstance(values, tuple):
                columns.append((f"{name}, lower", group, np.minimum(*values)))
                columns.append((f"{name}, higher", group, np.maximum(*values)))
            else:
                columns.append((name, group, values))
        names, groups, sorted_values = zip(*columns, strict=True)
        table = np.empty((len(a), len(names)), np.float32)
        table[order] = np.array(sorted_values, np.float32).T
        return Inputs(list(names), list(groups), table)

    def _inputs(self, a: np.ndarray, b: np.ndarray) -> Iterator[tuple[str, str, Values]]:
        steps = len(ASPECTS) * len(MEASURES)
        for aspect, tables in self._tables.items():
            for number, spec in enumerate(MEASURES, ASPECTS.index(aspect) * len(MEASURES)):
                with progress.part(number / steps, (number + 1) / steps):
                    scores = score_pairs(self._data.corpus(aspect), spec, a, b)
                yield f"{aspect}: similarity measures", f"{aspect} {spec}", np.nan_to_num(scores)
            for group, name, values in tables.inputs(a, b, complexes=aspect == "CC"):
                yield f"{aspect}: {group}", f"{aspect} {name}", values
        for name, values in self._neighbourhoods.inputs(a, b):
            yield NEIGHBOURHOOD, name, values


def _term_tables(data: Dataset, aspect: str) -> TermTables:
    corpus = data.corpus(aspect)
    term = data.ontology.resolve([PROTEIN_COMPLEX])[0][0]
    return TermTables(corpus, corpus.graph.numbers[term] if term >= 0 else -1)
