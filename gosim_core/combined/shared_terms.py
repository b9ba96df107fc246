"""What two genes share in one aspect, beyond what any single measure sees."""

from collections.abc import Iterator

import numpy as np

from gosim_core.jit import kernel
from gosim_core.model.annotations import EVIDENCE_CODES
from gosim_core.model.arrays import Rows
from gosim_core.model.corpus import Corpus

PROTEIN_COMPLEX = "GO:0032991"
LITERATURE_CODES = (*EVIDENCE_CODES[: EVIDENCE_CODES.index("HEP") + 1], "TAS", "NAS", "IC")

# The values of an input, or its two values where it belongs to each gene rather than to the pair.
Values = np.ndarray | tuple[np.ndarray, np.ndarray]


class TermTables:
    """An aspect's term weights, and each gene's totals of them."""

    def __init__(self, corpus: Corpus, complex_root: int) -> None:
        """`complex_root` is the number of the term above all protein complexes, or -1."""
        graph = corpus.graph
        self.direct, self.closure = corpus.terms, corpus.closure
        self.holders = np.bincount(corpus.terms.items, minlength=len(graph))
        self.genes = max(len(corpus.annotated), 1)
        self.information = corpus.information() if len(corpus.annotated) else np.zeros(len(graph))
        # What a term adds to its best parent. Summed over a closure, it counts each branch once.
        above = np.zeros(len(graph))
        np.maximum.at(above, graph.parents.owners, self.information[graph.parents.items])
        self.added = self.information - above
        self.rarity = np.log(self.genes / np.maximum(self.holders, 1))

        in_complex = np.zeros(len(graph))
        in_complex[graph.ancestors.owners[graph.ancestors.items == complex_root]] = 1
        self.weights = np.column_stack([self.information, self.added, self.information * in_complex])
        self.direct_weights = np.column_stack([self.rarity, 1 / np.maximum(self.holders, 1)])
        everyone = np.arange(len(self.direct.sizes), dtype=np.int32)
        self.own_sums, self.own_highs = _shared(self.closure, self.closure, self.weights, everyone, everyone)

        from_papers = np.isin(np.array(corpus.codes, str), LITERATURE_CODES)[corpus.evidence.items]
        kept = corpus.evidence.totals(from_papers) > 0
        literature = Rows.of_sorted(self.direct.owners[kept], self.direct.items[kept], len(everyone))
        self.literature = graph.closure(literature)
        self.log_counts = np.log1p([self.direct.sizes, literature.sizes])

    def inputs(self, a: np.ndarray, b: np.ndarray, complexes: bool) -> Iterator[tuple[str, str, Values]]:
        """The group, name and values of each input."""
        sums, highs = _shared(self.closure, self.closure, self.weights, a, b)
        yield "shared terms", "IC of the rarest common term", highs[0]
        yield "shared terms", "shared IC", np.log1p(sums[1])
        own = self.own_sums[1]
        yield "shared terms", "share of own IC", (sums[1] / (own[a] + 1), sums[1] / (own[b] + 1))
        within = (_shared(self.direct, self.closure, self.weights, *pair)[1][0] for pair in ((a, b), (b, a)))
        yield "shared terms", "IC of a direct term that the partner inherits", (next(within), next(within))
        if complexes:
            yield "complexes", "IC of the smallest shared complex", highs[2]
            yield "complexes", "IC of own smallest complex", (self.own_highs[2, a], self.own_highs[2, b])
        sums, highs = _shared(self.direct, self.direct, self.direct_weights, a, b)
        yield "shared terms", "rarest shared direct term", highs[0]
        yield "shared terms", "shared direct terms by rarity", np.log1p(20 * sums[1])
        _, highs = _shared(self.literature, self.literature, self.weights, a, b)
        yield "shared terms", "IC of the rarest common term from papers", highs[0]
        yield "amount of annotation", "terms", (self.log_counts[0, a], self.log_counts[0, b])
        yield "amount of annotation", "terms from papers", (self.log_counts[1, a], self.log_counts[1, b])
        yield "amount of annotation", "IC of own rarest term", (self.own_highs[0, a], self.own_highs[0, b])


@kernel
def _shared(
    left: Rows, right: Rows, weights: np.ndarray, a: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The sum and highest of each column of `weights` over the terms in both `left[a]` and `right[b]`."""
    sums, highs = np.zeros((len(a), weights.shape[1])), np.zeros((len(a), weights.shape[1]))
    holder = np.full(len(weights), -1, np.int32)
    for pair in range(len(a)):
        gene = a[pair]
        if pair == 0 or gene != a[pair - 1]:
            for entry in range(left.starts[gene], left.starts[gene + 1]):
                holder[left.items[entry]] = gene
        for entry in range(right.starts[b[pair]], right.starts[b[pair] + 1]):
            term = right.items[entry]
            if holder[term] == gene:
                for column in range(weights.shape[1]):
                    sums[pair, column] += weights[term, column]
                    highs[pair, column] = max(highs[pair, column], weights[term, column])
    return sums.T, highs.T
