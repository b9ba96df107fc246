"""Learning the combined score from labelled pairs, and judging it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.combined.held_out import Candidates, HeldOut, compare, importance
from gosim_core.combined.inputs import Describer, Inputs
from gosim_core.combined.learner import fit
from gosim_core.combined.model import Model
from gosim_core.engine.pairs import score_pairs
from gosim_core.errors import GosimError
from gosim_core.evaluation.benchmark import LINE_UP
from gosim_core.evaluation.folds import REPEATS, TOO_FEW, Fold, every_fold
from gosim_core.evaluation.labelled import Labelled
from gosim_core.evaluation.protocol import Design, Trial, count_table
from gosim_core.evaluation.roc import Ranking
from gosim_core.evaluation.verdict import BASELINE
from gosim_core.measures.registry import parse_specs
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import ASPECTS, aspects_of
from gosim_core.results import Result, provenance

MIN_PER_CLASS = 30
MAX_PAIRS = 500_000
RIVALS = parse_specs([*LINE_UP, "resnik", "lin", "wang", BASELINE])
MATCHED = "degree-matched"
METHOD = (
    "A combined score was learnt from labelled pairs with scikit-learn, as a blend of a logistic regression "
    "and gradient-boosted trees. Its inputs were HVSM, Resnik and simGIC scores, shared terms and amounts of "
    "annotation in each aspect, and the overlap between the genes most similar to each of the two. "
    "It was judged by the area under the ROC curve on protein-disjoint folds."
)
_NOTABLE = 0.02
_PAIRS_PER_RUN = 45_000  # a long list needs fewer repeats of the split


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Training(Result):
    model: Model  # trained on all the pairs
    importance: pd.DataFrame
    counts: pd.DataFrame  # what became of the pairs
    rankings: dict[str, dict[str, Ranking]]  # by kind of negatives and score, pooled over the test folds

    @property
    def summary(self) -> str:
        return "\n".join(_verdict(rows) for _, rows in self.table.groupby("negatives", sort=False))


@takes_data
def train_combined(
    data: Dataset,
    labelled: Any = None,
    *,
    list_aspect: str | None = None,
    negatives: Any = None,
    exclude: Any = None,
    columns: Any = None,
    protocol: str = "controlled",
    missing: str = "drop",
    seed: int = 0,
) -> Training:
    """Learn one score over all three aspects, and judge it on protein-disjoint folds.

    The pairs are given as for `evaluate`. With `list_aspect`, that aspect's list is taken, and a gene needs
    a term in it; otherwise the first list is taken, and a term in any aspect will do.
    The result has `.table`, `.importance` and the `.model` for `apply_combined`.

    >>> train_combined(gosim.load(), negatives="degree-matched").model.save("model.json")
    """
    rules: dict[str, Any] = {"protocol": protocol, "missing": missing, "seed": seed}
    design = Design(data, labelled, negatives=negatives, exclude=exclude, columns=columns, **rules)
    aspects = aspects_of([list_aspect] if list_aspect else [design.aspects()[0], *ASPECTS])
    trial = design.trial(*aspects)
    _check_size(trial)
    matched = trial.pairs.proteins[:0] if trial.sampling == MATCHED else trial.matched_negatives()
    pairs = trial.pairs.plus_negatives(matched)
    own, scorable = np.arange(len(pairs)) < len(trial.pairs), pairs.within(trial.annotated)
    folds = _folds(trial, pairs, own, scorable)

    with progress.part(0, 0.2, "Describing the pairs"):
        inputs = _described(trial.data, pairs, scorable)
    with progress.part(0.2, 0.3, "Scoring with single measures"):
        candidates = _single_scores(trial.data, pairs)
    with progress.part(0.3, 0.9, "Training on each fold"):
        learn = partial(HeldOut.of, inputs, pairs.labels, scorable, seed=design.seed)
        held_out = dict(zip(folds, progress.each(list(folds.values()), learn), strict=True))
    used = own & scorable
    with progress.part(0.9, 1, "Training on all pairs"):
        predictor = fit(inputs.values[used], pairs.labels[used], design.seed)

    main, rows, rankings = held_out[trial.sampling], [], {}
    for kind, judged in held_out.items():
        learnt = {kind: judged, trial.sampling: main}
        compared, rankings[kind] = compare(learnt, candidates)
        rows += [{"negatives": kind, **row} for row in compared]
    sizes = {"positives": int(pairs.labels[used].sum()), "pairs": int(used.sum())}
    record = provenance(trial.data, "train_combined", **design.settings([trial]), **sizes)
    return Training(
        table=pd.DataFrame(rows).astype({"folds_ahead": "Int64"}),
        model=Model(inputs.names, predictor, record),
        importance=importance(main, design.seed),
        counts=count_table([trial]),
        rankings=rankings,
        provenance=record,
    )


def _check_size(trial: Trial) -> None:
    labels = trial.pairs.labels[trial.pairs.within(trial.annotated)]
    if len(labels) > MAX_PAIRS:
        raise GosimError(
            f"{len(labels):,} pairs are over the limit of {MAX_PAIRS:,} for training: use a sample."
        )
    if min(labels.sum(), (~labels).sum()) < MIN_PER_CLASS:
        raise GosimError(
            f"Learning a score takes at least {MIN_PER_CLASS} positives and {MIN_PER_CLASS} negatives that "
            f"can be scored, and there are {labels.sum():,} and {(~labels).sum():,}."
        )


def _folds(
    trial: Trial, pairs: Labelled, own: np.ndarray, scorable: np.ndarray
) -> dict[str, dict[int, Fold]]:
    """The usable folds by kind of negatives. Those of one number hold out the same proteins."""
    repeats = min(max(_PAIRS_PER_RUN // len(trial.pairs), 1), REPEATS)
    members = {MATCHED: scorable & (pairs.labels | ~own), trial.sampling: own}
    folds: dict[str, dict[int, Fold]] = {}
    for number, (train, test) in enumerate(every_fold(pairs.proteins, repeats=repeats, seed=trial.seed)):
        for kind in (trial.sampling, MATCHED):
            fold = Fold(train[(members[kind] & scorable)[train]], test[members[kind][test]])
            if not fold.has_both_classes(pairs.labels) or len(fold.train) < MIN_PER_CLASS // 2:
                break
            folds.setdefault(kind, {})[number] = fold
    if not folds:
        raise GosimError(f"{len(trial.pairs):,} pairs are {TOO_FEW}.")
    return folds


def _described(data: Dataset, pairs: Labelled, scorable: np.ndarray) -> Inputs:
    with progress.part(0, 0.8):
        describer = Describer(data, pairs.proteins[scorable])
    with progress.part(0.8, 1):
        inputs = describer.describe(*pairs.proteins[scorable].T)
    values = np.zeros((len(pairs), len(inputs.names)), np.float32)
    values[scorable] = inputs.values
    return inputs._replace(values=values)


def _single_scores(data: Dataset, pairs: Labelled) -> Candidates:
    jobs = [(spec, aspect) for aspect in ASPECTS if len(data.corpus(aspect).annotated) for spec in RIVALS]
    a, b = pairs.genes
    scores = progress.each(jobs, lambda job: score_pairs(data.corpus(job[1]), job[0], a, b))
    return {(str(spec), aspect): row for (spec, aspect), row in zip(jobs, scores, strict=True)}


def _verdict(rows: pd.DataFrame) -> str:
    combined, *others, best, _ = rows.itertuples()
    gain = f"{combined.error_cut:.0%} less error" if combined.error_cut > 0 else "no gain"
    sentence = (
        f"With {combined.negatives} negatives, the combined score has a held-out AUC of {combined.auc:.3f} "
        f"against {best.auc:.3f} for the best single measure ({best.measure}, {best.aspect}): {gain}, "
        f"ahead in {combined.folds_ahead} of {combined.folds} folds."
    )
    for other in others:
        sentence += (
            f" The model trained with {other.trained_with} negatives reaches {other.auc:.3f} on these."
        )
        if other.auc < combined.auc - _NOTABLE:
            sentence += (
                " It leans on how well genes are studied; choose degree-matched negatives to avoid that."
            )
    return sentence
