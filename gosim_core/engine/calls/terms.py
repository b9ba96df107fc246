"""Scores of GO terms, and sets of them, that the user gives in place of genes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gosim_core.engine.calls.matrix import MOST_CELLS
from gosim_core.engine.matrices import score_matrix
from gosim_core.engine.notes import UNDEFINED
from gosim_core.engine.pairs import score_pairs
from gosim_core.errors import GosimError
from gosim_core.io.source import Input
from gosim_core.io.term_sets import TermSet, read_term_pairs, read_terms
from gosim_core.measures.registry import Measures, parse_spec, parse_specs
from gosim_core.measures.spec import Spec
from gosim_core.model.arrays import Rows, offsets
from gosim_core.model.corpus import Corpus
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.graph import ROOT
from gosim_core.model.ontology import ASPECTS, OBSOLETE, aspects_of
from gosim_core.progress import each
from gosim_core.results import Table, provenance


class _TermSets:
    """The user's sets, resolved against the ontology."""

    def __init__(self, data: Dataset, sets: Sequence[Sequence[str]]) -> None:
        self.data, self.ids = data, [term for terms in sets for term in terms]
        terms, self.status = data.ontology.resolve(self.ids)
        self.rows = Rows(offsets(np.array(list(map(len, sets)), int)), terms)
        self.aspects = np.append(data.ontology.aspect, -1)[terms]

    def within(self, aspect: str, spec: Spec) -> Corpus:
        """A corpus with these sets for genes. The root counts only as a lone term under a term measure."""
        corpus = self.data.corpus(aspect)
        numbers = np.append(corpus.graph.numbers, -1)[self.rows.items]
        others = self.rows.totals(numbers > ROOT)[self.rows.owners]
        kept = (numbers > ROOT) | ((numbers == ROOT) & (others == 0) & (spec.measure.level == "term"))
        width = max(len(corpus.graph), 1)
        entries = np.unique(self.rows.owners[kept].astype(np.int64) * width + numbers[kept])
        return corpus.with_sets(Rows.of_sorted(*np.divmod(entries, width), len(self.rows.starts) - 1))

    def remarks(self, number: int, aspect: str, empty: bool) -> list[str]:
        """Which terms of a set were not used. Those of other aspects matter only if none is left."""
        remarks = []
        for entry in range(*self.rows.starts[number : number + 2]):
            term, own = self.ids[entry], self.aspects[entry]
            if own < 0:
                remarks.append(
                    f"{term} is {'obsolete' if self.status[entry] == OBSOLETE else 'not in the ontology'}"
                )
            elif empty:
                remarks.append(
                    f"{term} is the root"
                    if ASPECTS[own] == aspect
                    else f"{term} is in {ASPECTS[own]}, not {aspect}"
                )
        return remarks or ["a set has no term"] * empty


@takes_data
def score_terms(
    data: Dataset,
    pairs: Input | pd.DataFrame | Iterable[Sequence[TermSet]],
    measure: Measures = "wang",
    *,
    aspect: str | Iterable[str] | None = None,
    **parameters: Any,
) -> Table:
    """Score pairs of terms, or of term sets, as if each set were a gene.

    Without `aspect`, a pair has a row for each aspect in which both sides have a term. The note names any
    term left out. Measures without information content, or with `ic=intrinsic`, need no annotations.

    >>> score_terms(data, [("GO:0006915", ["GO:0008219", "GO:0012501"])], "wang")
    """
    specs, listed = parse_specs(measure, **parameters), read_term_pairs(pairs)
    sets = _TermSets(data, [terms for pair in listed for terms in pair])
    held = np.column_stack([sets.rows.totals(sets.aspects == number) > 0 for number in range(len(ASPECTS))])
    wanted = held[0::2] & held[1::2]
    wanted[np.arange(len(listed)), (2 * held[0::2] + held[1::2]).argmax(axis=1)] |= ~wanted.any(axis=1)
    if aspect is not None:
        wanted[:] = np.isin(ASPECTS, aspects_of(aspect))
    aspects = [name for number, name in enumerate(ASPECTS) if wanted[:, number].any()] or [ASPECTS[0]]
    flawed = sets.rows.totals(sets.aspects < 0) > 0

    def scored(job: tuple[Spec, str]) -> pd.DataFrame:
        spec, aspect = job
        chosen, corpus = np.flatnonzero(wanted[:, ASPECTS.index(aspect)]), sets.within(aspect, spec)
        scores, empty = (
            score_pairs(corpus, spec, 2 * chosen, 2 * chosen + 1),
            (corpus.terms.sizes == 0).tolist(),
        )
        notes = np.full(len(chosen), "", object)
        for row in np.flatnonzero(np.isnan(scores) | flawed[2 * chosen] | flawed[2 * chosen + 1]):
            sides = 2 * chosen[row], 2 * chosen[row] + 1
            remarks = [remark for side in sides for remark in sets.remarks(side, aspect, empty[side])]
            notes[row] = "; ".join(dict.fromkeys(remarks)) or UNDEFINED
        return pd.DataFrame({"measure": str(spec), "aspect": aspect, "score": scores, "note": notes}, chosen)

    rows = pd.concat(each([(spec, name) for spec in specs for name in aspects], scored)).sort_index(
        kind="stable"
    )
    written = pd.DataFrame([map(",".join, pair) for pair in listed], columns=["terms_a", "terms_b"])
    record = provenance(data, "score", measures=list(map(str, specs)), aspects=aspects)
    return Table.of(written.join(rows).reset_index(drop=True), record)


@takes_data
def term_matrix(
    data: Dataset,
    terms: Input | Iterable[str],
    measure: str | Spec = "wang",
    *,
    aspect: str | Iterable[str] | None = None,
    **parameters: Any,
) -> Table:
    """float32 scores of every term against every other. Terms of different aspects have none.

    The reason for a term without any score is in `result.provenance["missing"]`.
    """
    spec, aspects, ids = parse_spec(measure, **parameters), aspects_of(aspect), read_terms(terms)
    if len(ids) ** 2 > MOST_CELLS:
        raise GosimError(
            f"{len(ids):,} terms are too many for a matrix. The limit is {MOST_CELLS**0.5:,.0f}."
        )
    sets = _TermSets(data, [[term] for term in ids])
    scores, scored = np.full((len(ids), len(ids)), np.nan, np.float32), np.zeros(len(ids), bool)
    for name in aspects:
        if ASPECTS.index(name) in sets.aspects:
            corpus = sets.within(name, spec)
            chosen = corpus.annotated
            block = score_matrix(corpus, spec, chosen)
            if len(chosen) == len(ids):
                scores = block
            else:
                scores[np.ix_(chosen, chosen)] = block
            scored[chosen] = True
    missing = {}
    for number in np.flatnonzero(~scored).tolist():
        own = ASPECTS[sets.aspects[number]]
        missing[ids[number]] = sets.remarks(number, own if own in aspects else aspects[0], True)[0]
    record = provenance(data, "matrix", measure=str(spec), aspects=list(aspects)) | {"missing": missing}
    return Table.of(pd.DataFrame(scores, pd.Index(ids, name="term"), ids, copy=False), record)
