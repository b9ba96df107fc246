"""Hierarchical clustering of a distance matrix."""

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from gosim_core.errors import unknown_choice

LINKAGES = ("ward", "average", "complete")
MOST_AUTOMATIC_CLUSTERS = 20


def grow_tree(distances: np.ndarray, linkage: str) -> np.ndarray:
    """The tree in scipy's linkage format."""
    if linkage not in LINKAGES:
        raise unknown_choice("linkage", linkage, LINKAGES)
    condensed = squareform(distances, checks=False)
    # Ward's method wants Euclidean distances, and 1 - cosine is half the square of one.
    return hierarchy.linkage(np.sqrt(condensed) if linkage == "ward" else condensed, linkage)


def number_along(tree: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tree with its leaves numbered from one end to the other, and their former numbers."""
    order = hierarchy.leaves_list(tree)
    numbers = np.append(np.argsort(order), len(order) + np.arange(len(tree)))
    return np.column_stack([numbers[tree[:, :2].astype(int)], tree[:, 2:]]), order


def cut_tree(tree: np.ndarray, clusters: int) -> np.ndarray:
    """Each leaf's cluster, of exactly `clusters`, numbered from 1 in the order of the leaves."""
    # Ranks in place of heights, so that tied merges can be told apart.
    ranks = np.arange(len(tree), dtype=float)
    labels = hierarchy.fcluster(tree, len(tree) - clusters + 0.5, "monocrit", monocrit=ranks)
    order = hierarchy.leaves_list(tree)
    labels[order] = np.cumsum(np.diff(labels[order], prepend=0) != 0)
    return labels


def best_cluster_count(tree: np.ndarray, distances: np.ndarray) -> int:
    """The number of clusters with the highest mean silhouette (Rousseeuw 1987)."""
    counts = range(2, min(MOST_AUTOMATIC_CLUSTERS, len(distances) - 1) + 1)
    return max(counts, key=lambda count: silhouette(distances, cut_tree(tree, count)), default=1)


def silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """scikit-learn's `silhouette_score`, in one sparse product."""
    own, leaves, sizes = labels - 1, np.arange(len(labels)), np.bincount(labels)[1:]
    totals = sparse.csr_array((np.ones(len(own), distances.dtype), (own, leaves))) @ distances
    within = totals[own, leaves] / np.maximum(sizes[own] - 1, 1)
    totals[own, leaves] = np.inf
    nearest = (totals / sizes[:, None]).min(axis=0)
    widths = (nearest - within) / np.maximum(np.maximum(nearest, within), 1e-12)
    return float(np.where(sizes[own] > 1, widths, 0).mean())


def describe_clusters(members: int, unit: str, clusters: int, left_out: int) -> str:
    found = f"{members:,} {unit}{'s' * (members > 1)} in {clusters:,} cluster{'s' * (clusters > 1)}"
    return f"{found}; {left_out:,} left out, as the note column explains." if left_out else f"{found}."
