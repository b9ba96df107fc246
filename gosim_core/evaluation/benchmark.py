"""Compares measures by how well they tell interacting pairs from others."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.engine.pairs import score_pairs
from gosim_core.errors import GosimError, unknown_choice
from gosim_core.evaluation.protocol import Design, Trial, count_table
from gosim_core.evaluation.resampling import MAX_RESAMPLES, protein_intervals
from gosim_core.evaluation.roc import Ranking, aucs
from gosim_core.evaluation.verdict import BASELINE, verdicts
from gosim_core.measures.registry import parse_spec, parse_specs
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.results import Result, provenance

LINE_UP = (
    *("hvsm", "hvsm:certainty=false", "vsm", "intelligo", "tcss", "simgic", "spgk"),
    *(f"{name}:combine=max" for name in ("resnik", "lin", "jiang", "schlicker")),
)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Evaluation(Result):
    counts: pd.DataFrame  # what became of the pairs
    rankings: dict[tuple[str, str], Ranking]  # by measure and aspect

    @property
    def summary(self) -> str:
        return "\n".join(verdicts(self.table))

    def curve(self, measure: str, aspect: str) -> pd.DataFrame:
        """The ROC and precision-recall curves: one row for each distinct score."""
        key = (str(parse_spec(measure)), aspect.upper())
        if key not in self.rankings:
            raise unknown_choice("measure and aspect", " ".join(key), map(" ".join, self.rankings))
        ranking = self.rankings[key]
        columns = dict(zip(("false_positive_rate", "recall", "precision"), ranking.rates(), strict=True))
        return pd.DataFrame({"threshold": ranking.thresholds, **columns})


@takes_data
def evaluate(
    data: Dataset,
    labelled: Any = None,
    measures: str | Spec | Iterable[str | Spec] | None = None,
    *,
    aspect: str | Iterable[str] | None = None,
    negatives: Any = None,
    exclude: Any = None,
    columns: Any = None,
    protocol: str = "controlled",
    missing: str = "drop",
    seed: int = 0,
    resamples: int = 0,
) -> Evaluation:
    """Judge `measures` (by default LINE_UP) and the annotation-count baseline on labelled pairs.

    labelled: pairs with labels, positives alone, or `{"BP": pairs, ...}`; by default the interactions that
        the annotations record.
    negatives: a second list, or "uniform" or "degree-matched" to draw them. Without it the list's own are
        used, and uniform ones are drawn if it has none.
    exclude: further known interactions, which are never drawn as negatives.
    protocol: "controlled" drops IPI and protein-binding annotations, self-pairs and repeats; "published"
        keeps them.
    missing: "drop" leaves out pairs that cannot be scored; "lowest" ranks them last.
    resamples: how often to resample proteins for a second interval; 1000 is usual.

    >>> gosim.evaluate(gosim.load(), measures=["hvsm", "resnik:combine=max"], aspect="BP").table
    """
    if not isinstance(resamples, int | np.integer) or not 0 <= resamples <= MAX_RESAMPLES:
        raise GosimError(f"resamples must be a whole number from 0 to {MAX_RESAMPLES:,}, not {resamples!r}.")
    specs = parse_specs([*parse_specs(LINE_UP if measures is None else measures), BASELINE])
    rules: dict[str, Any] = {"protocol": protocol, "missing": missing, "seed": seed}
    design = Design(data, labelled, negatives=negatives, exclude=exclude, columns=columns, **rules)
    aspects = design.aspects(aspect)
    judged = progress.each(aspects, lambda name: _judge(design, name, specs, resamples), "Comparing measures")
    trials, tables, rankings = map(list, zip(*judged, strict=True))
    names = list(map(str, specs))
    settings = {
        "measures": names,
        "aspects": list(aspects),
        "resamples": resamples,
        **design.settings(trials),
    }
    return Evaluation(
        table=pd.concat(tables, ignore_index=True),
        counts=count_table(trials),
        rankings={key: ranking for of_aspect in rankings for key, ranking in of_aspect.items()},
        provenance=provenance(design.data, "evaluate", **settings),
    )


def _judge(
    design: Design, aspect: str, specs: list[Spec], resamples: int
) -> tuple[Trial, pd.DataFrame, dict[tuple[str, str], Ranking]]:
    trial, corpus = design.trial(aspect), design.data.corpus(aspect)
    own = len(trial.pairs)
    matched = trial.pairs.proteins[:0] if trial.sampling == "degree-matched" else trial.matched_negatives()
    every = trial.pairs.plus_negatives(matched)
    first, second = every.genes
    with progress.part(0, 0.4 if resamples else 0.9):
        scores = np.stack(progress.each(specs, lambda spec: score_pairs(corpus, spec, first, second)))

    scored = ~np.isnan(scores).any(axis=0)
    if design.missing == "drop" and not scored[:own].all():  # a measure may fail even on annotated genes
        failing = str(specs[np.isnan(scores).sum(axis=1).argmax()])
        trial = trial.without(~scored[:own], failing)
    used = np.flatnonzero(scored[:own] | (design.missing == "lowest"))
    rankings = [Ranking.of(row[used], trial.pairs.labels) for row in scores]
    if trial.sampling != "degree-matched":
        scored[:own] &= every.labels[:own]

    best = max(zip(specs, rankings, strict=True), key=lambda of: (not of[0].measure.baseline, of[1].auc))[1]
    intervals, f1s = np.array([of.interval() for of in rankings]), np.array([of.best_f1() for of in rankings])
    table = {
        "measure": list(map(str, specs)),
        "aspect": aspect,
        "pairs": len(used),
        "auc": [ranking.auc for ranking in rankings],
        "auc_low": intervals[:, 0],
        "auc_high": intervals[:, 1],
        "p_vs_best": [np.nan if ranking is best else ranking.p_value(best) for ranking in rankings],
        "auc_degree_matched": aucs(scores, every.labels, np.flatnonzero(scored)),
        "average_precision": [ranking.average_precision for ranking in rankings],
        "best_f1": f1s[:, 0],
        "threshold": f1s[:, 1],
        "coverage": trial.coverage,
    }
    if resamples:
        with progress.part(0.4, 1):
            wider = protein_intervals(rankings, trial.pairs.proteins, resamples, design.seed)
        table |= {"auc_low_proteins": wider[:, 0], "auc_high_proteins": wider[:, 1]}
    by_name = {(str(spec), aspect): ranking for spec, ranking in zip(specs, rankings, strict=True)}
    return trial, pd.DataFrame(table), by_name
