"""CESSM's evaluation, computed locally."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.cessm.correlation import FEWEST_PAIRS, dependent_test, independent_test, pearson, ranks
from gosim_core.cessm.families import FamilyTable, read_families
from gosim_core.cessm.references import Chosen, References, read_references
from gosim_core.cessm.resolution import bin_means, bootstrap_test, resample_bins
from gosim_core.cessm.scaling import scaled_scores
from gosim_core.cessm.server import server_figures
from gosim_core.errors import GosimError, InputError, unknown_choice
from gosim_core.io.pairs import Pairs
from gosim_core.io.tables import Columns
from gosim_core.measures.registry import Measures, parse_spec, parse_specs
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import ASPECTS, aspects_of
from gosim_core.results import Result, provenance

LINE_UP = ("hvsm:w_child=0.05", "spgk", "simui", "simgic", "resnik")  # the HVSM paper's weight for CESSM
RESAMPLES = 1000
_MOST_PROTEINS = 2000
_TEST_COLUMNS = [
    "aspect",
    "measure_a",
    "measure_b",
    "statistic",
    "a",
    "b",
    "difference",
    "p",
    "z",
    "p_independent",
    "low",
    "high",
]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CessmEvaluation(Result):
    """`table` has a row per aspect and measure: Pearson's r under each reference's name, then the rest."""

    correlations: pd.DataFrame  # aspect, measure, reference, pairs, pearson, spearman
    curve: pd.DataFrame  # aspect, measure, reference, and per bin its mean similarity and mean score
    references: References
    scores: dict[str, np.ndarray]  # per aspect, as [measure, pair]; missing unless all measures have one

    @property
    def measures(self) -> list[str]:
        return self.provenance["settings"]["measures"]

    @property
    def server(self) -> pd.DataFrame | None:
        """The server's figures for its own measures, if these are its pairs."""
        figures = server_figures()
        return figures[figures["aspect"].isin(list(self.scores))] if self.references.are_cessm else None

    @property
    def summary(self) -> str:
        defined = self.correlations.dropna(subset="pearson")
        best = defined.loc[defined.groupby("reference", sort=False)["pearson"].idxmax()]
        leaders = [
            f"{row.reference}: {row.measure} in {row.aspect} (r = {row.pearson:.3f})"
            for row in best.itertuples()
        ]
        text = f"Highest correlation with {'; with '.join(leaders)}."
        if not leaders:
            text = "No correlation is defined: the references or the scores do not vary."
        given = self.references.pairs
        gaps = {f"without a score in {aspect}": scores[0] for aspect, scores in self.scores.items()}
        gaps |= {f"without a number for {name}": values for name, values in self.references.values.items()}
        lost = [f"{count:,} {gap}" for gap, of in gaps.items() if (count := given - np.isfinite(of).sum())]
        if lost:
            text += f" Left out, of {given:,} pairs: {', '.join(lost)}."
        release = self.provenance["ontology"]["release"]
        if self.references.are_cessm and not release.startswith("2008"):
            text += (
                f" These are CESSM's pairs of 2008, scored on the loaded ontology ({release or 'undated'})."
            )
        return text

    def compare(
        self, a: str | Spec, b: str | Spec, *, resamples: int = RESAMPLES, seed: int = 0
    ) -> pd.DataFrame:
        """Test whether two of the measures differ, in each aspect. Every p is two-sided.

        For a correlation, `z` and `p` are Steiger's test, which allows for both measures scoring the same
        pairs; `p_independent` is Fisher's, which does not. For resolution and the top bin, `p` and the 95%
        interval `low`..`high` come from resampling pairs.
        """
        if not all(isinstance(number, Integral) for number in (resamples, seed)) or resamples < 1 or seed < 0:
            raise GosimError("resamples must be a whole number from 1 up, and seed one from 0 up.")
        both = [self._position(a), self._position(b)]

        def tests(aspect: str) -> list[dict[str, Any]]:
            scores = self.scores[aspect][both]
            rows = [
                _correlation_test(name, *_known(scores, values))
                for name, values in self.references.values.items()
            ]
            if self.references.sequence:
                ordered, _ = _known(scores, self.references.values[self.references.sequence])
                rows += _resolution_tests(ordered, resamples, seed)
            names = {
                "aspect": aspect,
                "measure_a": self.measures[both[0]],
                "measure_b": self.measures[both[1]],
            }
            return [{**names, **row, "difference": row["a"] - row["b"]} for row in rows]

        found = progress.each(list(self.scores), tests)
        return pd.DataFrame([row for rows in found for row in rows], columns=_TEST_COLUMNS)

    def _position(self, measure: str | Spec) -> int:
        name = str(parse_spec(measure))
        if name not in self.measures:
            raise unknown_choice("evaluated measure", name, self.measures)
        return self.measures.index(name)


@takes_data
def cessm_evaluate(
    data: Dataset,
    table: Pairs,
    measures: Measures | None = None,
    *,
    aspect: str | Iterable[str] | None = None,
    references: Chosen = None,
    sequence: str | None = None,
    families: FamilyTable = None,
    columns: Columns = None,
    **parameters: Any,
) -> CessmEvaluation:
    """Correlate measures with the reference similarities in a table of pairs, as the CESSM server does.

    `references` chooses among the numeric columns. Resolution is measured against `sequence`, by default
    the column with "seq" in its name. `families`, a table of Pfam ids or EC numbers by gene, adds the
    references Pfam and ECC; plain pairs get them from the bundled human table.
    """
    specs = parse_specs(LINE_UP if measures is None else measures, **parameters)
    found = read_references(data, table, references, sequence, families, columns)
    return _evaluate(data, found, specs, aspect)


@takes_data
def pfam_test(
    data: Dataset,
    measures: Measures | None = None,
    *,
    aspect: str | Iterable[str] | None = None,
    families: FamilyTable = None,
    top: int = 100,
    **parameters: Any,
) -> CessmEvaluation:
    """The spgk paper's test: all pairs of the most annotated proteins, against their Pfam similarity.

    A protein takes part if it has a Pfam family and terms in all three aspects. The `regulates` edges are
    followed, as in the paper. Without `families`, the bundled human table is used.
    """
    if not isinstance(top, Integral) or not FEWEST_PAIRS <= top <= _MOST_PROTEINS:
        raise GosimError(f"top must be a whole number from {FEWEST_PAIRS} to {_MOST_PROTEINS}, not {top!r}.")
    specs = parse_specs(LINE_UP if measures is None else measures, **parameters)
    data = data.filtered(relations=(*data.filters.relations, "part_of", "regulates"))
    known = read_families(data, families)
    counts = np.array([data.corpus(name).terms.sizes for name in ASPECTS])
    eligible = np.flatnonzero(counts.all(axis=0) & (known.pfam_counts[:-1] > 0))
    if len(eligible) < FEWEST_PAIRS:
        raise InputError(
            known.name, f"only {len(eligible)} genes have a Pfam family and terms in all three aspects."
        )
    chosen = eligible[np.lexsort((np.array(data.genes.ids)[eligible], -counts.sum(axis=0)[eligible]))[:top]]
    genes = chosen[np.array(np.triu_indices(len(chosen), 1))]
    found = References(known.name, genes, {"Pfam": known.similarities(genes)["Pfam"]})
    return _evaluate(data, found, specs, aspect, top=len(chosen))


def _evaluate(
    data: Dataset, references: References, specs: list[Spec], aspect: Any, **settings: Any
) -> CessmEvaluation:
    aspects, names = aspects_of(aspect), list(map(str, specs))
    scored = progress.each(aspects, lambda name: scaled_scores(data, name, specs, references.genes))
    scores = dict(zip(aspects, scored, strict=True))
    rows, correlations, curves = [], [], []
    for name, values in scores.items():
        complete = np.isfinite(values).all(axis=0)
        values[:, ~complete] = np.nan
        own = [{"aspect": name, "measure": measure, "pairs": int(complete.sum())} for measure in names]
        for reference, similarity in references.values.items():
            ordered, similarity = _known(values, similarity)
            similarity_ranks = ranks(similarity)
            for row, score in zip(own, ordered, strict=True):
                row[reference] = pearson(score, similarity)
                spearman = pearson(ranks(score), similarity_ranks)
                correlations.append((name, row["measure"], reference, len(score), row[reference], spearman))
            if len(similarity) >= FEWEST_PAIRS:
                means = bin_means(ordered)
                curves.append(_curve(name, names, reference, bin_means(similarity), means))
                if reference == references.sequence:
                    for row, bins in zip(own, means, strict=True):
                        row |= {"resolution": np.ptp(bins), "top_bin": bins.max()}
        rows += own
    if not curves:
        raise InputError(references.name, _too_few(data, references))
    long = pd.DataFrame(
        correlations, columns=["aspect", "measure", "reference", "pairs", "pearson", "spearman"]
    )
    resolution = ["resolution", "top_bin"] if references.sequence else []
    table = pd.DataFrame(rows, columns=["aspect", "measure", "pairs", *references.values, *resolution])
    for reference in references.values:
        table[f"{reference}_spearman"] = long.loc[long["reference"] == reference, "spearman"].to_numpy()
    record = provenance(
        data,
        "cessm_evaluate",
        measures=names,
        aspects=aspects,
        references=list(references.values),
        sequence=references.sequence,
        references_sha256=references.digest,
        **settings,
    )
    curve = pd.concat(curves, ignore_index=True)
    return CessmEvaluation(
        table=table, correlations=long, curve=curve, references=references, scores=scores, provenance=record
    )


def _known(scores: np.ndarray, similarity: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs that have both, by rising similarity. Rounding keeps summation order from breaking a tie."""
    rows = np.flatnonzero(np.isfinite(scores[0]) & np.isfinite(similarity))
    rows = rows[np.argsort(similarity[rows], kind="stable")]
    return scores[:, rows].round(10), similarity[rows]


def _curve(
    aspect: str, measures: list[str], reference: str, similarity: np.ndarray, means: np.ndarray
) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "aspect": aspect,
            "measure": np.repeat(measures, len(similarity)),
            "reference": reference,
            "similarity": np.tile(similarity, len(measures)),
            "score": means.ravel(),
        }
    )


def _too_few(data: Dataset, references: References) -> str:
    cause = (
        f"fewer than {FEWEST_PAIRS} of {references.pairs:,} pairs have both a score and a reference value."
    )
    if (references.genes < 0).any():
        examples = ", ".join(data.genes.ids[:2]) or "none"
        cause += f" Some names are not in the annotations, whose ids are like {examples}."
    return cause


def _correlation_test(reference: str, scores: np.ndarray, similarity: np.ndarray) -> dict[str, Any]:
    r_a, r_b = (pearson(score, similarity) for score in scores)
    z, p = dependent_test(r_a, r_b, pearson(*scores), len(similarity))
    _, p_independent = independent_test(r_a, r_b, len(similarity))
    return {"statistic": reference, "a": r_a, "b": r_b, "z": z, "p": p, "p_independent": p_independent}


def _resolution_tests(ordered: np.ndarray, resamples: int, seed: int) -> list[dict[str, Any]]:
    if ordered.shape[1] < FEWEST_PAIRS:
        return []
    observed, resampled = bin_means(ordered), resample_bins(ordered, resamples, seed)
    rows = []
    for name, statistic in (("resolution", np.ptp), ("top_bin", np.max)):
        (a, b), drawn = statistic(observed, axis=-1), statistic(resampled, axis=-1)
        low, high, p = bootstrap_test(drawn[:, 0] - drawn[:, 1])
        rows.append({"statistic": name, "a": a, "b": b, "p": p, "low": low, "high": high})
    return rows
