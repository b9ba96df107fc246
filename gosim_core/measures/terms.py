"""What the term measures share: they score term against term, then combine those scores for two genes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gosim_core.jit import kernel
from gosim_core.kernels.combine import BEST_MATCH, MAX, WEIGHTED, Sets, combine_block, combine_pairs
from gosim_core.kernels.overlap import Overlap, fill_table
from gosim_core.measures.parameters import Choice
from gosim_core.measures.scorer import NO_TERM, Scorer, parts_table
from gosim_core.model.arrays import Rows

_METHODS = {"bma": BEST_MATCH, "max": MAX, "avg": WEIGHTED}
COMBINE = Choice(
    "combine",
    "How term scores make a gene score: the mean of each term's best match, both ways (bma), "
    "the best pair of terms (max), or the mean of all pairs (avg).",
    "bma",
    tuple(_METHODS),
)
COMBINE_BY_MAX = replace(COMBINE, default="max")


class TermScorer(Scorer):
    """`overlap` scores `terms`, and `genes` holds positions among them.

    A feature of the overlap stands for the ancestor with its number, unless `feature_terms` says otherwise.
    """

    band = 1024

    def __init__(
        self,
        terms: np.ndarray,
        genes: Rows,
        overlap: Overlap,
        combine: str,
        feature_terms: np.ndarray | None = None,
    ) -> None:
        self.terms, self.genes, self.feature_terms = terms, genes, feature_terms
        self.overlap, self.single = overlap, overlap.single()
        self.method = _METHODS[combine]
        self.two_way = self.method == BEST_MATCH
        self.sets = Sets(*genes, np.ones(len(genes.items)), genes.sizes * (2.0 if self.two_way else 1.0))

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return combine_pairs(self.overlap, self.method, self.sets, a, b)

    def block(self, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
        combine_block(self.single, self.method, *self._subset(rows), *self._subset(columns), out)

    def _subset(self, genes: np.ndarray) -> tuple[Sets, np.ndarray]:
        starts, entries = self.genes.entries(genes)
        used, positions = Rows(starts, self.genes.items[entries]).renumbered()
        weights, divisors = self.sets.weights[entries], self.sets.divisors[genes]
        indexes = starts.astype(np.uint32), positions.items.astype(np.uint32)
        return Sets(*indexes, weights.astype(np.float32), divisors.astype(np.float32)), used

    def parts(self, a: int, b: int) -> pd.DataFrame:
        of_a, of_b = self.genes.row(a), self.genes.row(b)
        scores = np.empty((len(of_a), len(of_b)))
        fill_table(self.overlap, of_a, of_b, scores)
        share_a, share_b = (
            self.sets.weights[self.genes.span(gene)] / self.sets.divisors[gene] for gene in (a, b)
        )
        shares = np.zeros_like(scores)
        if self.method == WEIGHTED:
            shares += np.outer(share_a, share_b)
        elif self.method == MAX:
            shares.flat[scores.argmax()] = 1
        else:
            shares[np.arange(len(of_a)), scores.argmax(axis=1)] += share_a
            shares[scores.argmax(axis=0), np.arange(len(of_b))] += share_b
        row, column = np.nonzero(shares)
        via = _best_features(self.overlap, of_a[row], of_b[column])
        if self.feature_terms is not None:
            via = np.append(self.feature_terms, NO_TERM)[via]
        similarity = scores[row, column]
        term_a, term_b = self.terms[of_a[row]], self.terms[of_b[column]]
        return parts_table(shares[row, column] * similarity, term_a, term_b, via, similarity=similarity)


@kernel
def _best_features(overlap: Overlap, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For each pair of terms, the shared feature of highest value."""
    best = np.full(len(a), NO_TERM)
    for pair in range(len(a)):
        most = -1.0
        for left in range(overlap.starts[a[pair]], overlap.starts[a[pair] + 1]):
            for right in range(overlap.starts[b[pair]], overlap.starts[b[pair] + 1]):
                if overlap.features[left] != overlap.features[right]:
                    continue
                passed_over = len(overlap.tags) > 0 and 0 < overlap.tags[left] == overlap.tags[right]
                if overlap.values[left] + overlap.values[right] > most and not passed_over:
                    most, best[pair] = overlap.values[left] + overlap.values[right], overlap.features[left]
    return best
