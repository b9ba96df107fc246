"""Shortens a list of GO terms, such as an enrichment result, to one term per cluster."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster

from gosim_core.engine.calls.terms import term_matrix
from gosim_core.errors import GosimError, unknown_choice
from gosim_core.explore.distances import for_distances, to_distances
from gosim_core.explore.tree import describe_clusters, grow_tree
from gosim_core.io.source import Input
from gosim_core.io.term_sets import read_terms
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import ASPECTS
from gosim_core.results import Result, provenance

MOST_TERMS = 10_000
REPRESENTATIVES = ("central", "first")
THRESHOLD = 0.4


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class TermClusters(Result):
    """`table` has a row per term given, `clusters` one per cluster."""

    clusters: pd.DataFrame

    @property
    def summary(self) -> str:
        clustered = int(self.table["cluster"].count())
        return describe_clusters(clustered, "term", len(self.clusters), len(self.table) - clustered)

    @property
    def shown(self) -> pd.DataFrame:
        return self.clusters


@takes_data
def cluster_terms(
    data: Dataset,
    terms: Input | Iterable[str],
    measure: str | Spec = "wang",
    *,
    threshold: float = THRESHOLD,
    representative: str = "central",
    **params: Any,
) -> TermClusters:
    """Merge groups of terms, within each aspect, while their mean similarity is at least `threshold`.

    A cluster's representative is its most `central` term, or the one that comes `first`, which suits a list
    sorted by p-value.
    """
    spec, ids = for_distances(parse_spec(measure, **params)), read_terms(terms)
    if representative not in REPRESENTATIVES:
        raise unknown_choice("representative", representative, REPRESENTATIVES)
    if not 0 < threshold <= 1:
        raise GosimError(f"The threshold must be above 0 and at most 1, not {threshold}.")
    if not 0 < len(ids) <= MOST_TERMS:
        raise GosimError(f"Give from 1 to {MOST_TERMS:,} terms, not {len(ids):,}.")
    matrix, numbers = term_matrix(data, ids, spec), data.ontology.resolve(ids)[0]
    missing = matrix.provenance["missing"]
    aspects = np.where([term in missing for term in ids], -1, np.append(data.ontology.aspect, -1)[numbers])
    if (aspects < 0).all():
        raise GosimError(f"None of the terms can be scored: {'; '.join(list(missing.values())[:3])}.")

    chosen, closeness = np.full(len(ids), -1), np.full(len(ids), np.nan)
    for aspect in np.unique(aspects[aspects >= 0]):
        rows = np.flatnonzero(aspects == aspect)
        distances = to_distances(matrix.to_numpy()[rows][:, rows], spec)
        leaders = _leaders(distances, threshold, representative)
        chosen[rows], closeness[rows] = rows[leaders], 1 - distances[np.arange(len(rows)), leaders]

    # The added last entry serves the -1 of terms that have no cluster.
    names = np.append(np.array([*data.ontology.names, ""], object)[numbers], "")
    numbered = pd.Series(chosen).where(chosen >= 0).factorize()[0] + 1
    table = pd.DataFrame(
        {
            "term": ids,
            "name": names[:-1],
            "aspect": np.array([*ASPECTS, ""], object)[aspects],
            "cluster": pd.Series(numbered, dtype="Int64").mask(chosen < 0),
            "representative": np.array([*ids, ""], object)[chosen],
            "representative_name": names[chosen],
            "similarity": closeness,
            "note": [missing.get(term, "") for term in ids],
        }
    )
    clusters = table.groupby("cluster", as_index=False).agg(
        terms=("term", "size"),
        name=("representative_name", "first"),
        representative=("representative", "first"),
        aspect=("aspect", "first"),
    )
    record = provenance(
        data, "cluster_terms", measure=str(spec), threshold=threshold, representative=representative
    )
    return TermClusters(table=table, provenance=record, clusters=clusters)


def _leaders(distances: np.ndarray, threshold: float, representative: str) -> np.ndarray:
    """For each term, the position of the one that stands for its cluster."""
    leaders = np.zeros(len(distances), int)
    if len(distances) > 1:
        labels = fcluster(grow_tree(distances, "average"), 1 - threshold + 1e-6, "distance")
        for label in np.unique(labels):
            members = np.flatnonzero(labels == label)
            remoteness = distances[np.ix_(members, members)].sum(axis=1, dtype=float).round(5)
            leaders[members] = members[remoteness.argmin() if representative == "central" else 0]
    return leaders
