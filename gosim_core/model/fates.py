"""The rules that decide whether an annotation row counts."""

from enum import IntEnum

import numpy as np

from gosim_core.model.annotations import Annotations
from gosim_core.model.filters import Filters
from gosim_core.model.ontology import OBSOLETE, UNKNOWN, Ontology

PROTEIN_BINDING = "GO:0005515"


class Fate(IntEnum):
    """What became of a row. Where several reasons apply, the first one here is given."""

    KEPT = 0
    NOT = 1
    ND = 2
    OBSOLETE = 3
    UNKNOWN_TERM = 4
    ROOT = 5
    EVIDENCE_FILTER = 6
    UNMAPPED_EVIDENCE = 7
    INTERACTION = 8


FATE_NAMES = {
    Fate.NOT: "NOT",
    Fate.ND: "ND",
    Fate.OBSOLETE: "obsolete",
    Fate.UNKNOWN_TERM: "unknown term",
    Fate.ROOT: "root",
    Fate.EVIDENCE_FILTER: "evidence filter",
    Fate.UNMAPPED_EVIDENCE: "evidence filter cannot tell the code",
    Fate.INTERACTION: "controlled protocol",
}


def judge_rows(
    ontology: Ontology, annotations: Annotations, filters: Filters, terms: np.ndarray, status: np.ndarray
) -> np.ndarray:
    """Each row's Fate. `terms` and `status` are `ontology.resolve(annotations.term_ids)`."""
    codes = np.array(annotations.codes, str)
    filtering = bool(filters.evidence or filters.exclude_evidence)
    unmapped = (codes == "") | np.char.startswith(codes, "ECO:")
    excluded = np.isin(codes, list(filters.exclude_evidence))
    if filters.evidence:
        excluded |= ~np.isin(codes, list(filters.evidence)) & ~unmapped
    binding = terms == ontology.resolve([PROTEIN_BINDING])[0][0]

    by_code = _first(
        (codes == "ND", Fate.ND),
        (excluded, Fate.EVIDENCE_FILTER),
        (unmapped & filtering, Fate.UNMAPPED_EVIDENCE),
        ((codes == "IPI") & filters.controlled, Fate.INTERACTION),
    )
    by_term = _first(
        (status == OBSOLETE, Fate.OBSOLETE),
        (status == UNKNOWN, Fate.UNKNOWN_TERM),
        (np.isin(terms, ontology.roots), Fate.ROOT),
        (binding & filters.controlled, Fate.INTERACTION),
    )
    fate = np.minimum(by_code[annotations.evidence], by_term[annotations.term])
    fate[fate == len(Fate)] = Fate.KEPT
    fate[annotations.negated] = Fate.NOT
    return fate


def _first(*rules: tuple[np.ndarray, Fate]) -> np.ndarray:
    conditions, fates = zip(*rules, strict=True)
    return np.select(conditions, [int(fate) for fate in fates], len(Fate)).astype(np.int8)
