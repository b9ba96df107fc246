"""The shortest-path graph kernel."""

import numpy as np
import pandas as pd

from gosim_core.measures.parameters import Number
from gosim_core.measures.scorer import Scorer, parts_table
from gosim_core.measures.spec import Measure
from gosim_core.measures.spgk.graphs import gene_graphs
from gosim_core.measures.spgk.kernels import add_block, score_pairs
from gosim_core.model.corpus import Corpus


class SpgkScorer(Scorer):
    pair_step = 2048
    band = 512

    def __init__(self, corpus: Corpus, c: float) -> None:
        self.graphs, self.c = gene_graphs(corpus), c

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return score_pairs(self.graphs, self.c, a, b, np.empty(0))

    def block(self, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
        # Distances are whole numbers, so between two whole values of c the kernel is a straight line.
        whole, fraction = int(self.c), self.c % 1
        out[:, : len(columns)] = 0
        for c, share in ((whole, 1 - fraction), (whole + 1, fraction)):
            if share:
                add_block(self.graphs, c, share / self.c, rows, columns, out)

    def parts(self, a: int, b: int) -> pd.DataFrame:
        shares = np.zeros(self.graphs.term_count)
        score_pairs(self.graphs, self.c, np.array([a], np.int32), np.array([b], np.int32), shares)
        shared = np.flatnonzero(shares)
        return parts_table(shares[shared], shared, shared, shared)


MEASURES = [
    Measure(
        name="spgk",
        title="Shortest-path graph kernel",
        description="Takes each gene's terms and their ancestors as a graph, and rewards every pair of "
        "terms that lies about equally far apart in both graphs. It needs no information content.",
        citation="Alvarez, Qi and Yan (2011), Journal of Biomedical Semantics 2:3",
        formula=r"\frac{K(g, h)}{\sqrt{K(g, g)\,K(h, h)}},\quad "
        r"K(g, h) = \sum_{\{u, v\}} \max(0,\ c - |d_g(u, v) - d_h(u, v)|)",
        range="0 to 1",
        scorer=SpgkScorer,
        parameters=(
            Number("c", "Two distances that differ by this many edges or more earn nothing.", 2.0, 1, 20),
        ),
    )
]
