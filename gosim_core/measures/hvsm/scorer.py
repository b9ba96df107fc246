"""HVSM on pair lists, matrices and whole grids of weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from gosim_core.kernels.overlap import DOT, Overlap, fill_table, score_listed
from gosim_core.measures.hvsm import kernels
from gosim_core.measures.hvsm.hits import count_hits, origin
from gosim_core.measures.scorer import NO_TERM, CellScorer, Scorer, parts_table
from gosim_core.memo import Memo
from gosim_core.model.arrays import Rows
from gosim_core.model.corpus import Corpus

_AUTHORS_BASES = np.array([0.5, 0.25, 0.2, 0.1, 0.35, 0.17, 0, 0])


def _rule(
    w_parent: float,
    w_child: float,
    w_is_a: float,
    w_part_of: float,
    w_r_g: float,
    w_incre: float,
    variant: str,
    certainty: bool,
) -> np.ndarray:
    rule = np.zeros((3, 8))
    if variant == "authors":
        rule[kernels.FIRST] = rule[kernels.SATURATING] = _AUTHORS_BASES
    else:
        reach = np.array([w * step for w in (w_is_a, w_part_of) for step in (1, w_r_g, 1, w_r_g)])
        rule[kernels.FIRST] = reach * ([w_parent, w_parent, w_child, w_child] * 2)
        rule[kernels.FURTHER] = reach * ([1, 1, w_child, w_child] * 2) * w_incre
    return rule


def _patterns(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each entry's number among the distinct pairs of values, and those pairs."""
    (left, lefts), (right, rights) = pd.factorize(first), pd.factorize(second)
    numbers, distinct = pd.factorize(left * len(rights) + right)
    return numbers, lefts[distinct // len(rights)], rights[distinct % len(rights)]


class HvsmScorer(Scorer):
    pair_step = 8192

    def __init__(self, corpus: Corpus, **values: Any) -> None:
        self.hits = hits = Memo.shared.get(corpus, count_hits, lambda: count_hits(corpus))
        self.sizes = corpus.terms.sizes
        rule, reached = _rule(**values), hits.reached.signed()
        plain = kernels.value_table(rule[None], hits.upward, np.zeros_like(hits.upward))[:, 0].copy()
        squares = reached.totals(plain * plain)
        totals = np.arange(2 * self.sizes.max(initial=0) + 1)
        certainty = np.log(np.maximum(totals, 1)) if values["certainty"] else np.ones(len(totals))
        self.vectors = kernels.Vectors(rule, plain, squares, certainty)
        self.cosines = Overlap.of(reached, plain / np.sqrt(squares)[reached.owners], DOT)
        self.single = self.cosines.single()

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        cosines = score_listed(self.cosines, a, b)
        kernels.correct_pairs(self.hits, self.vectors, a, b, cosines)
        return cosines * self.vectors.certainty[self.sizes[a] + self.sizes[b]]

    def block(self, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
        fill_table(self.single, rows, columns, out)
        holders = self.hits.genes.signed().take(columns).sparse(len(self.hits.keys)).T.tocsr()
        kernels.finish_block(self.hits, self.vectors, rows, columns, Rows.of_sparse(holders).unsigned(), out)

    def parts(self, a: int, b: int) -> pd.DataFrame:
        entries = kernels.list_hits(self.hits, np.array([a], np.int32), np.array([b], np.int32))[1]
        terms, up_a, up_b, down = entries.T.copy()
        value_a, value_b = (
            kernels.value_table(self.vectors.rule[None], up, down)[:, 0] for up in (up_a, up_b)
        )
        scale = self.vectors.certainty[self.sizes[a] + self.sizes[b]] / np.sqrt(
            (value_a @ value_a) * (value_b @ value_b)
        )
        table = parts_table(
            value_a * value_b * scale,
            np.where(value_a > 0, terms, NO_TERM),
            np.where(value_b > 0, terms, NO_TERM),
            terms,
            value_a=value_a,
            value_b=value_b,
            origin_a=np.where(value_a > 0, list(map(origin, up_a.tolist(), down.tolist())), ""),
            origin_b=np.where(value_b > 0, list(map(origin, up_b.tolist(), down.tolist())), ""),
        )
        return table[table.value_a + table.value_b > 0].reset_index(drop=True)

    def cells(self, values: Sequence[dict[str, Any]]) -> CellScorer:
        """Few patterns of hits occur, so all cells are a small value table and three sparse products."""
        rules = np.array([_rule(**cell) for cell in values])
        certain = np.array([cell["certainty"] for cell in values], float)

        def score(a: np.ndarray, b: np.ndarray) -> np.ndarray:
            starts, entries = kernels.list_hits(self.hits, a, b)
            _, up_a, up_b, down = entries.T
            numbers, upward, downward = _patterns(np.concatenate([up_a, up_b]), np.tile(down, 2))
            table = kernels.value_table(rules, upward, downward)
            held = ((upward | downward) != 0)[numbers].reshape(2, -1)
            of_a, of_b = numbers.reshape(2, -1)

            def sums(patterns: np.ndarray, kept: np.ndarray, products: np.ndarray) -> np.ndarray:
                pairs = Rows(starts, kept).owners[kept]
                return csr_array((np.ones(len(pairs)), (pairs, patterns)), (len(a), len(products))) @ products

            both = held[0] & held[1]
            shared, left, right = _patterns(of_a[both], of_b[both])
            scores = sums(shared, both, table[left] * table[right])
            norms = sums(of_a[held[0]], held[0], table * table)
            norms *= sums(of_b[held[1]], held[1], table * table)
            scores /= np.sqrt(norms, out=norms)
            scores *= np.log(self.sizes[a] + self.sizes[b])[:, None] ** (
                certain[:1] if np.ptp(certain) == 0 else certain
            )
            return scores.T

        return score
