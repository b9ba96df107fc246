"""Random pairs to stand for non-interactions: distinct, never a self-pair and never a known positive."""

import numpy as np

SAMPLINGS = ("uniform", "degree-matched")
_REPAIR_ROUNDS = 200


def pair_keys(pairs: np.ndarray) -> np.ndarray:
    """One integer for each of (n, 2) pairs, the same in either order."""
    first, second = pairs.astype(np.int64).T
    return np.minimum(first, second) << 32 | np.maximum(first, second)


def uniform(genes: np.ndarray, count: int, known: np.ndarray, seed: int) -> np.ndarray:
    """`count` pairs of `genes`, or all there are, each equally likely. `known` holds sorted pair keys."""
    possible = len(genes) * (len(genes) - 1) // 2
    barred = np.isin(known >> 32, genes) & np.isin(known & 0xFFFFFFFF, genes)
    size = min(count + int(barred.sum()), possible)
    numbers = np.random.default_rng(seed).choice(possible, size, replace=False)
    # Pairs are numbered row by row through the lower triangle.
    row = ((1 + np.sqrt(1 + 8 * numbers)) // 2).astype(np.int64)
    pairs = np.column_stack([genes[row], genes[numbers - row * (row - 1) // 2]])
    return pairs[~_among(pair_keys(pairs), known)][:count]


def degree_matched(positives: np.ndarray, known: np.ndarray, seed: int) -> np.ndarray:
    """Pairs in which each gene occurs as often as in `positives`, as far as allowed partners exist."""
    random = np.random.default_rng(seed)
    pairs = random.permutation(np.sort(positives, axis=None)).reshape(-1, 2)
    bad = np.flatnonzero(~_allowed(pairs, known))
    for _ in range(_REPAIR_ROUNDS):
        if not len(bad):
            break
        good = np.delete(np.arange(len(pairs)), bad)
        taken = np.sort(np.concatenate([known, pair_keys(pairs[good])]))
        # A bad pair trades a gene with a good one, which keeps every degree. Several offers each save rounds.
        offers = random.permutation(good)[: 8 * len(bad)]
        askers = np.resize(random.permutation(bad), len(offers))
        side = random.integers(2, size=len(offers))
        traded = np.stack([pairs[askers, 0], pairs[offers, side], pairs[askers, 1], pairs[offers, 1 - side]])
        traded = traded.T.reshape(-1, 2, 2)
        fair = np.flatnonzero(_allowed(traded.reshape(-1, 2), taken).reshape(-1, 2).all(axis=1))
        fair = fair[np.unique(askers[fair], return_index=True)[1]]
        pairs[askers[fair]], pairs[offers[fair]] = traded[fair, 0], traded[fair, 1]
        bad = np.setdiff1d(bad, askers[fair], assume_unique=True)
        if not len(fair) and len(offers) == len(good):
            break
    return np.delete(pairs, bad, axis=0)


def _allowed(pairs: np.ndarray, barred: np.ndarray) -> np.ndarray:
    keys = pair_keys(pairs)
    first = np.zeros(len(keys), bool)
    first[np.unique(keys, return_index=True)[1]] = True
    return first & (pairs[:, 0] != pairs[:, 1]) & ~_among(keys, barred)


def _among(keys: np.ndarray, ascending: np.ndarray) -> np.ndarray:
    return np.append(ascending, -1)[np.searchsorted(ascending, keys)] == keys
