"""Annotation rows as the files state them, before any ontology or filter is applied."""

from dataclasses import dataclass, field

import numpy as np

from gosim_core.model.genes import Genes
from gosim_core.model.source import Source

EVIDENCE_GROUPS = {
    "experiment": ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP"),
    "high-throughput experiment": ("HTP", "HDA", "HMP", "HGI", "HEP"),
    "phylogeny": ("IBA", "IBD", "IKR", "IRD"),
    "computed, reviewed": ("ISS", "ISO", "ISA", "ISM", "IGC", "RCA"),
    "author's statement": ("TAS", "NAS"),
    "curator's statement": ("IC", "ND"),
    "electronic": ("IEA",),
    "not recorded": ("NR",),
}
EVIDENCE_CODES = tuple(code for codes in EVIDENCE_GROUPS.values() for code in codes)


@dataclass(frozen=True, eq=False, repr=False)
class Annotations:
    """Distinct (gene, term, evidence, negated) rows."""

    sources: tuple[Source, ...]
    genes: Genes
    term_ids: list[str]  # as written: they may be aliases, obsolete or unknown
    codes: list[str]  # evidence codes; "" where the file has none; an ECO id where it could not be mapped
    gene: np.ndarray
    term: np.ndarray  # an index into term_ids
    evidence: np.ndarray  # an index into codes
    negated: np.ndarray
    copies: np.ndarray  # how many rows of the files each row stands for
    # Distinct (gene, partner, reference) rows from the With/From column of IPI annotations.
    interactions: np.ndarray = field(default_factory=lambda: np.empty((0, 3), np.int32))
    malformed: int = 0
    malformed_examples: tuple[str, ...] = ()  # with their line numbers
    notes: tuple[str, ...] = ()
    # The options of `gosim.load` that shaped these rows and their genes.
    id_maps: tuple[Source, ...] = ()
    taxon: tuple[int, ...] = ()
    columns: tuple[str | int, ...] = ()

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal where the same files were read in the same way."""
        return self.sources, self.id_maps, self.taxon, self.columns

    @classmethod
    def none(cls) -> "Annotations":
        rows = np.empty(0, np.int32)
        return cls((), Genes([], [], []), [], [], rows, rows, rows, rows.astype(bool), rows)
