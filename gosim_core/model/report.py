"""What a load read, kept, changed and dropped."""

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gosim_core.model.fates import FATE_NAMES, Fate
from gosim_core.model.ontology import ALIAS, ASPECTS, REPLACED, UNKNOWN
from gosim_core.model.source import ECO_TABLE, GPI, Source

if TYPE_CHECKING:
    import pandas as pd

    from gosim_core.model.dataset import Dataset

_EXAMPLES = 3
_MANY_UNKNOWN = 0.01  # of the distinct terms in use
MEANINGS = {
    "NOT": "The row says that the gene does not have the term.",
    "ND": "The row says that nothing is known about the gene.",
    "obsolete": "GO has retired the term, without exactly one replacement.",
    "unknown term": "The ontology does not have the term.",
    "root": "The term is the top of its aspect, which says nothing.",
    "evidence filter": "The evidence code is one you chose to leave out.",
    "evidence filter cannot tell the code": "The row has no evidence code, or an ECO id without a known one.",
    "controlled protocol": "The row records an interaction, which a benchmark must not see.",
    "malformed": "The line does not follow the file's format.",
    "alias": "A secondary id was changed to the term's main id.",
    "replaced": "A retired term was changed to its replacement.",
}


class Reason(NamedTuple):
    reason: str
    action: str  # "dropped" or "changed"
    rows: int
    examples: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Report:
    ontology: Source
    annotations: tuple[Source, ...]
    terms: dict[str, int]  # per aspect
    genes: dict[str, int]  # per aspect, those with a term: the N of information content
    rows_read: int
    rows_kept: int
    reasons: tuple[Reason, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def counts(self) -> dict[str, int]:
        """The rows changed or dropped for each reason."""
        return dict.fromkeys(MEANINGS, 0) | {reason.reason: reason.rows for reason in self.reasons}

    @property
    def information_content(self) -> str:
        """What information content is computed from."""
        files = [source.name for source in self.annotations if source.format not in (GPI, ECO_TABLE)]
        pooled = ", pooled" if len(files) > 1 else ""
        genes = _per_aspect(self.genes)
        return f"Information content comes from all genes kept in {' and '.join(files)}{pooled}: {genes}."

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(*reason[:3], MEANINGS[reason.reason], "; ".join(reason.examples)) for reason in self.reasons]
        return pd.DataFrame(rows, columns=["reason", "action", "rows", "meaning", "examples"])

    @property
    def files(self) -> list[str]:
        """A line on each file, with its format and release."""
        ontology = f"Ontology: {_described(self.ontology)}; terms: {_per_aspect(self.terms)}"
        return [ontology, *(f"Annotations: {_described(source)}" for source in self.annotations)]

    @property
    def remarks(self) -> list[str]:
        return [self.information_content, *self.notes] if self.annotations else [*self.notes]

    def __repr__(self) -> str:
        lines = self.files
        if self.annotations:
            lines.append(f"{self.rows_read:,} rows read, {self.rows_kept:,} kept")
        for reason, action, rows, examples in self.reasons:
            lines.append(f"  {rows:,} {action}, {reason}: {'; '.join(examples)}")
        return "\n".join([*lines, *self.remarks, *(f"Warning: {warning}" for warning in self.warnings)])

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


def _per_aspect(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {aspect}" for aspect, count in counts.items())


def _described(source: Source) -> str:
    return f"{source.name} ({source.format}, {source.release or 'no date stated'})"


def build_report(data: "Dataset") -> Report:
    ontology, annotations = data.ontology, data.annotations
    kept = data.fates == Fate.KEPT
    status = data.resolved_terms[1][annotations.term]
    groups = [(name, "dropped", data.fates == fate) for fate, name in FATE_NAMES.items()]
    groups += [
        ("alias", "changed", kept & (status == ALIAS)),
        ("replaced", "changed", kept & (status == REPLACED)),
    ]
    reasons = [_reason(data, *group) for group in groups if group[2].any()]
    if annotations.malformed:
        reasons.append(Reason("malformed", "dropped", annotations.malformed, annotations.malformed_examples))
    annotated = np.zeros((len(ASPECTS), len(data.genes)), bool)
    annotated[data.row_aspects[kept], annotations.gene[kept]] = True
    return Report(
        ontology.source,
        annotations.sources,
        terms=dict(zip(ASPECTS, np.bincount(ontology.aspect, minlength=len(ASPECTS)).tolist(), strict=True)),
        genes=dict(zip(ASPECTS, annotated.sum(axis=1).tolist(), strict=True)),
        rows_read=int(annotations.copies.sum()) + annotations.malformed,
        rows_kept=int(annotations.copies[kept].sum()),
        reasons=tuple(reasons),
        warnings=tuple(_warnings(data)),
        notes=(*ontology.notes, *annotations.notes),
    )


def _reason(data: "Dataset", name: str, action: str, chosen: np.ndarray) -> Reason:
    annotations, rows = data.annotations, np.flatnonzero(chosen)
    examples = []
    for row in rows[:: -(-len(rows) // _EXAMPLES)]:
        gene, term = annotations.gene[row], annotations.term[row]
        now = f" -> {data.ontology.ids[data.resolved_terms[0][term]]}" if action == "changed" else ""
        code = annotations.codes[annotations.evidence[row]] if name.startswith("evidence") else ""
        label = data.genes.symbols[gene] or data.genes.ids[gene]
        examples.append(f"{label} {annotations.term_ids[term]}{now} {code}".rstrip())
    return Reason(name, action, int(annotations.copies[rows].sum()), tuple(examples))


def _warnings(data: "Dataset") -> list[str]:
    warnings = []
    used = len(data.annotations.term_ids)
    unknown = np.count_nonzero(data.resolved_terms[1] == UNKNOWN)
    if unknown > _MANY_UNKNOWN * used:
        warnings.append(
            f"{unknown:,} of the {used:,} terms in use are not in the ontology. "
            "It is probably older than the annotations, or a slim."
        )
    if (data.fates == Fate.UNMAPPED_EVIDENCE).any():
        warnings.append("The evidence filter dropped rows whose evidence code is not known.")
    return warnings
