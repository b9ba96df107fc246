"""Clusters a list of genes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.engine.matrices import score_matrix
from gosim_core.errors import GosimError
from gosim_core.explore.distances import for_distances, to_distances
from gosim_core.explore.layout import lay_out
from gosim_core.explore.members import Members, members_of
from gosim_core.explore.naming import name_clusters
from gosim_core.explore.tree import best_cluster_count, cut_tree, describe_clusters, grow_tree, number_along
from gosim_core.io.gene_lists import read_genes
from gosim_core.io.source import Input
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.corpus import Corpus
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import one_aspect
from gosim_core.results import Provenance, Result, provenance

MOST_GENES = 10_000
EDGES_PER_GENE = 5


@dataclass(frozen=True, eq=False, repr=False)
class GeneTree:
    """All that does not depend on the number of clusters. Genes are in the order of the dendrogram."""

    corpus: Corpus
    spec: Spec
    members: Members
    scores: np.ndarray
    merges: np.ndarray  # in scipy's linkage format
    maps: dict[str, np.ndarray] = field(default_factory=dict)

    @property
    def distances(self) -> np.ndarray:
        return to_distances(self.scores, self.spec)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Clustering(Result):
    """`table` has a row per name given, `clusters` one per cluster."""

    clusters: pd.DataFrame
    tree: GeneTree
    labels: np.ndarray  # per gene of the tree

    @property
    def summary(self) -> str:
        return describe_clusters(
            len(self.labels), "gene", len(self.clusters), len(self.tree.members.left_out)
        )

    @property
    def shown(self) -> pd.DataFrame:
        return self.clusters

    @property
    def matrix(self) -> pd.DataFrame:
        """The scores, in the order of the dendrogram."""
        names = pd.Index(self.tree.members.names, name="gene")
        return pd.DataFrame(self.tree.scores, names, names.rename(None), copy=False)

    def cut(self, clusters: int) -> "Clustering":
        """The same tree in another number of clusters. Nothing is scored again."""
        return _cut(self.tree, clusters, self.provenance)

    def map(self, layout: str = "mds") -> pd.DataFrame:
        """Coordinates on a plane: `mds` keeps large distances, `tsne` keeps near neighbours."""
        if layout not in self.tree.maps:
            self.tree.maps[layout] = lay_out(self.tree.distances, layout)
        x, y = self.tree.maps[layout].T
        return pd.DataFrame({"gene": self.tree.members.names, "cluster": self.labels, "x": x, "y": y})

    def edges(self, k: int = EDGES_PER_GENE, threshold: float = 0) -> pd.DataFrame:
        """A network for Cytoscape: each gene joined to its `k` nearest, if they score above `threshold`."""
        if k < 1:
            raise GosimError(f"An edge list needs at least one neighbour per gene, not {k}.")
        scores, count = self.tree.scores, len(self.labels)
        distances, k = self.tree.distances, min(k, count - 1)
        np.fill_diagonal(distances, np.inf)
        ends = np.repeat(np.arange(count), k), np.argpartition(distances, k - 1, axis=1)[:, :k].ravel()
        source, target = np.divmod(np.unique(np.minimum(*ends) * count + np.maximum(*ends)), count)
        names = np.array(self.tree.members.names, object)
        edges = pd.DataFrame(
            {
                "source": names[source],
                "target": names[target],
                "score": (scores[source, target] + scores[target, source]) / 2,
                "source_cluster": self.labels[source],
                "target_cluster": self.labels[target],
            }
        )
        return edges[edges["score"] > threshold].reset_index(drop=True)


@takes_data
def cluster(
    data: Dataset,
    genes: Input | Iterable[str],
    measure: str | Spec = "lin",
    *,
    aspect: str = "BP",
    clusters: int | None = None,
    linkage: str = "ward",
    **params: Any,
) -> Clustering:
    """Cluster genes by similarity, and name each cluster by its most telling shared terms.

    Without `clusters`, their number is the one with the best silhouette. HVSM runs with `certainty=false`.
    """
    spec, aspect = for_distances(parse_spec(measure, **params)), one_aspect(aspect)
    members = members_of(data, aspect, read_genes(genes))
    members.require(2, "Clustering")
    if len(members.genes) > MOST_GENES:
        raise GosimError(
            f"Clustering takes at most {MOST_GENES:,} genes, not {len(members.genes):,}. "
            "For more, `gosim matrix` writes each gene's nearest neighbours."
        )
    corpus = data.corpus(aspect)
    # By id, so that the order of the list cannot decide a tie.
    members = members.reordered(np.argsort([data.genes.ids[gene] for gene in members.genes]))
    with progress.part(0, 0.7):
        scores = score_matrix(corpus, spec, members.genes)
    progress.report(0.7, "Building the tree")
    distances = to_distances(scores, spec)
    merges = grow_tree(distances, linkage)
    record = provenance(data, "cluster", measure=str(spec), aspect=aspect, linkage=linkage)
    count = best_cluster_count(merges, distances) if clusters is None else clusters
    del distances
    merges, order = number_along(merges)
    scores = scores[order].take(order, axis=1)
    return _cut(GeneTree(corpus, spec, members.reordered(order), scores, merges), count, record)


def _cut(tree: GeneTree, count: int, record: Provenance) -> Clustering:
    members = tree.members
    if count not in range(1, len(members.genes) + 1):
        raise GosimError(f"The number of clusters must be from 1 to {len(members.genes):,}, not {count}.")
    labels = cut_tree(tree.merges, count)
    clusters = name_clusters(tree.corpus, members.genes, labels)
    of_given = np.append(labels, 0)[members.position]
    table = pd.DataFrame(
        {
            "gene": members.given,
            "cluster": pd.Series(of_given, dtype="Int64").mask(of_given == 0),
            "name": np.array(["", *clusters["name"]], object)[of_given],
            "note": members.notes,
        }
    )
    record = record | {"settings": record["settings"] | {"clusters": int(count)}}
    return Clustering(table=table, provenance=record, clusters=clusters, tree=tree, labels=labels)
