"""Places genes on a plane so that similar ones lie close together."""

import numpy as np
from scipy.sparse.linalg import eigsh

from gosim_core.errors import unknown_choice

LAYOUTS = ("mds", "tsne")


def lay_out(distances: np.ndarray, layout: str) -> np.ndarray:
    """Two coordinates per gene, by classical scaling of the square roots of the distances or by t-SNE."""
    if layout not in LAYOUTS:
        raise unknown_choice("layout", layout, LAYOUTS)
    points = _classical_scaling(distances)
    if layout == "mds" or len(points) < 5 or not points.any():
        return points
    from sklearn.manifold import TSNE  # takes a second to import

    start = points / points[:, 0].std() * 1e-4
    perplexity = min(30, (len(points) - 1) / 3)
    model = TSNE(metric="precomputed", init=start, perplexity=perplexity, max_iter=500, random_state=0)
    return model.fit_transform(distances)


def _classical_scaling(squares: np.ndarray) -> np.ndarray:
    means = squares.mean(axis=0)
    inner = (means[:, None] + (means - means.mean()) - squares) / 2
    if len(inner) < 50 or not inner.any():
        values, vectors = np.linalg.eigh(inner)
    else:
        start = np.random.default_rng(0).random(len(inner), np.float32)
        values, vectors = eigsh(inner, 2, which="LA", v0=start)
    points = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0))
    # An eigenvector's sign is arbitrary; fixing it gives the same map everywhere.
    return points * np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])
