"""Random genes that are about as well annotated as given ones, to tell similarity from study bias."""

import numpy as np

from gosim_core.errors import GosimError
from gosim_core.model.corpus import Corpus

SMALLEST_STRATUM = 50


def strata(corpus: Corpus) -> np.ndarray:
    """Each gene's class by number of direct terms, or -1 if it has none.

    Genes with the same count share a class, and neighbouring counts merge until a class is large enough.
    """
    sizes = corpus.terms.sizes
    genes_with = np.bincount(sizes)
    stratum_of = np.full(len(genes_with), -1)
    stratum = held = 0
    # From the top, where genes are scarce; a remainder at the bottom joins the last class.
    for count in range(len(genes_with) - 1, 0, -1):
        if held >= SMALLEST_STRATUM and genes_with[1 : count + 1].sum() >= SMALLEST_STRATUM:
            stratum, held = stratum + 1, 0
        stratum_of[count] = stratum
        held += genes_with[count]
    return stratum_of[sizes]


def draw_pairs(
    first: np.ndarray, second: np.ndarray, count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """At most `count` random pairs of different genes, one gene from each pool."""
    a, b = rng.choice(first, 2 * count), rng.choice(second, 2 * count)
    different = np.flatnonzero(a != b)[:count]
    return a[different], b[different]


def matched_pool(genes: np.ndarray, stratum: np.ndarray, times: int, rng: np.random.Generator) -> np.ndarray:
    """`genes`, then random others of their strata, until each stratum is `times` as large or used up."""
    outside = stratum.copy()
    outside[genes] = -1
    others = [
        rng.permutation(np.flatnonzero(outside == value))[: count * (times - 1)]
        for value, count in zip(*np.unique(stratum[genes], return_counts=True), strict=True)
    ]
    return np.concatenate([genes, *others]).astype(np.int32)


def draw_sets(pool_strata: np.ndarray, size: int, draws: int, rng: np.random.Generator) -> np.ndarray:
    """Rows of distinct positions in a pool, each with the strata of the pool's first `size` genes."""
    columns = []
    for value, count in zip(*np.unique(pool_strata[:size], return_counts=True), strict=True):
        members = np.flatnonzero(pool_strata == value)
        keys = rng.random((draws, len(members)), np.float32)
        columns.append(members[np.argpartition(keys, count - 1, axis=1)[:, :count]])
    return np.hstack(columns)


def random_source(seed: int) -> np.random.Generator:
    if seed < 0:
        raise GosimError(f"The seed cannot be negative, as {seed} is.")
    return np.random.default_rng(seed)
