"""One aspect's graph with the genes annotated in it."""

from dataclasses import dataclass, replace

import numpy as np

from gosim_core.errors import GosimError
from gosim_core.memo import Memo
from gosim_core.model.arrays import Rows
from gosim_core.model.dataset import Dataset
from gosim_core.model.fates import Fate
from gosim_core.model.graph import Graph, build_graph
from gosim_core.model.ontology import ASPECTS


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """`terms` and `closure` have a row for every gene of the dataset, empty where it has no term."""

    graph: Graph
    terms: Rows  # direct terms, ascending
    closure: Rows  # direct terms and their ancestors
    gene_counts: np.ndarray  # per term, the genes at or below it
    direct_counts: np.ndarray  # per term, the genes that have it as a direct term
    codes: list[str]
    evidence: Rows  # per entry of `terms`, indexes into codes

    @property
    def annotated(self) -> np.ndarray:
        """The genes that have a term."""
        return np.flatnonzero(self.terms.sizes).astype(np.int32)

    def with_sets(self, sets: Rows) -> "Corpus":
        """Sets of terms in place of the genes, which still give the counts. The sets have no evidence."""
        evidence = Rows(np.arange(len(sets.items) + 1), np.zeros(len(sets.items), np.int32))
        return replace(self, terms=sets, closure=self.graph.closure(sets), codes=[""], evidence=evidence)

    def require_genes(self, purpose: str) -> int:
        """How many genes have a term. With none, `purpose` cannot be served."""
        if not self.gene_counts.any():
            raise GosimError(f"{purpose} needs annotations, and no {self.graph.aspect} annotation is loaded.")
        return int(self.gene_counts[0])

    def information(self, kind: str = "corpus", terms: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Each term's information content in nats: from genes (`corpus`) or from terms (`intrinsic`)."""
        if kind == "intrinsic":
            return np.log(len(self.graph) / np.bincount(self.graph.ancestors.items)[terms])
        return np.log(
            self.require_genes("ic=corpus (unlike ic=intrinsic)") / np.maximum(self.gene_counts[terms], 1)
        )

    def evidence_of(self, gene: int) -> list[list[str]]:
        """The evidence codes of each of the gene's direct terms."""
        entries = range(self.terms.starts[gene], self.terms.starts[gene + 1])
        return [sorted(self.codes[code] for code in self.evidence.row(entry)) for entry in entries]


def build_corpus(data: Dataset, aspect: str) -> Corpus:
    ontology, annotations, relations = data.ontology, data.annotations, data.filters.relations
    graph = Memo.shared.get(ontology, (aspect, *relations), lambda: build_graph(ontology, aspect, relations))
    kept = (data.fates == Fate.KEPT) & (data.row_aspects == ASPECTS.index(aspect))
    term = graph.numbers[data.resolved_terms[0][annotations.term[kept]]]
    term_count, code_count = max(len(graph), 1), max(len(annotations.codes), 1)
    keys = (annotations.gene[kept].astype(np.int64) * term_count + term) * code_count + annotations.evidence[
        kept
    ]
    keys.sort()
    gene_terms, codes = np.divmod(keys[np.diff(keys, prepend=-1) > 0], code_count)
    firsts = np.flatnonzero(np.diff(gene_terms, prepend=-1))
    owners, items = np.divmod(gene_terms[firsts], term_count)
    terms = Rows.of_sorted(owners, items, len(data.genes))
    closure = graph.closure(terms)
    evidence = Rows(np.append(firsts, len(codes)), codes.astype(np.int32))
    counts, direct_counts = (np.bincount(rows.items, minlength=len(graph)) for rows in (closure, terms))
    return Corpus(graph, terms, closure, counts, direct_counts, annotations.codes, evidence)
