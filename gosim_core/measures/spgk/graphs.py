"""Each gene's own graph, in the form in which its shortest paths are found."""

from typing import NamedTuple

import numpy as np

from gosim_core.errors import GosimError
from gosim_core.jit import kernel
from gosim_core.kernels.lanes import BYTES
from gosim_core.model.arrays import Rows, offsets
from gosim_core.model.corpus import Corpus

DEEPEST = 100  # distances are bytes, with room above them for two marks of absence
LARGEST = 10_000  # a table is square; the largest human gene has about a tenth as many terms


class Graphs(NamedTuple):
    """Each gene's terms and their ancestors, parents first, and the edges among them by position."""

    starts: np.ndarray
    terms: np.ndarray
    columns: np.ndarray  # per entry: the commonest terms' fixed places below BYTES, then the gene's others
    widths: np.ndarray  # per gene, how many columns that makes
    edge_starts: np.ndarray
    children: np.ndarray
    parents: np.ndarray
    norms: np.ndarray  # per gene, the root of its number of term pairs
    term_count: int


def gene_graphs(corpus: Corpus) -> Graphs:
    graph = corpus.graph
    if graph.depth.max(initial=0) > DEEPEST:
        raise GosimError(f"spgk takes ontologies up to {DEEPEST} levels deep.")
    if corpus.closure.sizes.max(initial=0) > LARGEST:
        raise GosimError(f"spgk takes genes and term sets of up to {LARGEST:,} terms, counting ancestors.")
    by_term = corpus.closure.sparse(len(graph)).tocsc()
    nodes = Rows.of_sparse(by_term.tocsr())  # the round trip sorts each row
    commonest = np.argsort(-np.diff(by_term.indptr))[:BYTES]
    places = np.full(len(graph), -1)
    places[commonest] = np.arange(len(commonest))
    edge_starts = offsets(nodes.totals(graph.parents.sizes[nodes.items]).astype(np.int64))
    columns, widths, children, parents = _lay_out(nodes, graph.parents, places, edge_starts[-1])
    norms = np.sqrt(nodes.sizes * (nodes.sizes - 1) / 2)
    return Graphs(*nodes.unsigned(), columns, widths, edge_starts, children, parents, norms, len(graph))


@kernel
def _lay_out(nodes: Rows, parents: Rows, places: np.ndarray, edges: int) -> tuple[np.ndarray, ...]:
    columns, widths = np.empty(len(nodes.items), np.uint16), np.full(len(nodes.starts) - 1, BYTES)
    lower, upper = np.empty(edges, np.uint16), np.empty(edges, np.uint16)
    position = np.zeros(len(parents.starts), np.uint16)
    edge = 0
    for gene in range(len(widths)):
        for entry in range(nodes.starts[gene], nodes.starts[gene + 1]):
            term = nodes.items[entry]
            position[term] = entry - nodes.starts[gene]
            columns[entry] = places[term] if places[term] >= 0 else widths[gene]
            widths[gene] += places[term] < 0
            for link in range(parents.starts[term], parents.starts[term + 1]):
                lower[edge], upper[edge] = position[term], position[parents.items[link]]
                edge += 1
    return columns, widths, lower, upper
