"""Which annotations and which pairs an interaction benchmark uses."""

import os
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gosim_core.errors import GosimError, unknown_choice
from gosim_core.evaluation.labelled import Labelled, PairReader, list_for, listed_aspects
from gosim_core.evaluation.negatives import SAMPLINGS, degree_matched, pair_keys, uniform
from gosim_core.model.dataset import Dataset
from gosim_core.model.ontology import aspects_of

Counts = dict[str, tuple[int, int]]  # the positives and negatives at each step, for the user

PROTOCOLS = ("controlled", "published")
MISSING = ("drop", "lowest")
UNSCORABLE = "cannot be scored"
MAX_PAIRS = 5_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Trial:
    """The pairs that measures are judged on, in one aspect or in several together."""

    data: Dataset  # under the protocol's filters: score with this one
    aspects: tuple[str, ...]
    pairs: Labelled
    counts: Counts
    coverage: float  # the share of pairs that can be scored
    sampling: str  # how the negatives were drawn, or "given"
    known: np.ndarray  # the sorted keys of the pairs that are never drawn as negatives
    annotated: np.ndarray  # the genes with a term in any of the aspects
    seed: int

    def matched_negatives(self) -> np.ndarray:
        """Degree-matched negatives for the scorable positives. A dense list may leave few or none."""
        scorable = self.pairs.take(self.pairs.within(self.annotated))
        return degree_matched(scorable.positives, self.known, self.seed)

    def without(self, rows: np.ndarray, measure: str) -> "Trial":
        """The trial less the pairs that `measure` gave no score, although their genes have terms."""
        pairs = self.pairs.take(~rows)
        if not all(_by_class(pairs.labels)):
            raise GosimError(f"{measure} gives no score to any {self.aspects[0]} pair of one of the classes.")
        counts = {step: both for step, both in self.counts.items() if step != "used"}
        counts["dropped: a measure gives no score"] = _by_class(self.pairs.labels[rows])
        counts["used"] = _by_class(pairs.labels)
        return replace(self, pairs=pairs, counts=counts, coverage=self.coverage * (1 - rows.mean()))


class Design:
    """Labelled input and the rules for using it. The arguments are those of `gosim.evaluate`."""

    def __init__(
        self,
        data: Dataset,
        labelled: Any = None,
        *,
        negatives: Any = None,
        exclude: Any = None,
        columns: Any = None,
        protocol: str = "controlled",
        missing: str = "drop",
        seed: int = 0,
    ) -> None:
        for kind, value, choices in (("protocol", protocol, PROTOCOLS), ("missing", missing, MISSING)):
            if value not in choices:
                raise unknown_choice(kind, value, choices)
        if not isinstance(seed, int | np.integer) or seed < 0:
            raise GosimError(f"The seed must be a whole number from 0 up, not {seed!r}.")
        self.data = data.filtered(controlled=protocol == "controlled")
        self.protocol, self.missing, self.seed = protocol, missing, int(seed)
        self._sampling = negatives if isinstance(negatives, str) and negatives in SAMPLINGS else ""
        if isinstance(negatives, str) and not self._sampling and not os.path.exists(negatives):
            hint = unknown_choice("way to draw negatives", negatives, SAMPLINGS)
            raise GosimError(f"There is no file {negatives}. {hint}")
        self._labelled, self._negatives = labelled, None if self._sampling else negatives
        self._reader = PairReader(data, columns)
        self._listed = listed_aspects(labelled) or listed_aspects(self._negatives)
        known = [self._given(aspect).positives for aspect in self.aspects()]
        if exclude is not None:
            known.append(self._reader.unlabelled(exclude))
        self._known = np.sort(pair_keys(np.concatenate(known)))

    def aspects(self, aspect: Any = None) -> tuple[str, ...]:
        """The aspects asked for; by default those that have a list and annotations."""
        if aspect is not None and len(aspect):
            return aspects_of(aspect)
        every = aspects_of(None)
        return self._listed or tuple(name for name in every if len(self.data.corpus(name).annotated)) or every

    def settings(self, trials: list[Trial]) -> dict[str, Any]:
        """What a result's provenance records."""
        return {
            "protocol": self.protocol,
            "missing": self.missing,
            "negatives": "/".join(dict.fromkeys(trial.sampling for trial in trials)),
            "seed": self.seed,
            "pairs_sha256": {"+".join(trial.aspects): trial.pairs.digest for trial in trials},
        }

    def trial(self, *aspects: str) -> Trial:
        """The pairs of the first aspect's list. A gene can be scored if it has a term in any of `aspects`."""
        annotated = np.flatnonzero(sum(self.data.corpus(aspect).terms.sizes for aspect in aspects))
        pairs = self._given(aspects[0])
        counts = {"given": _by_class(pairs.labels)}

        def drop(reason: str, rows: np.ndarray) -> Labelled:
            if rows.any():
                counts[f"dropped: {reason}"] = _by_class(pairs.labels[rows])
            return pairs.take(~rows)

        sampling = self._sampling or ("uniform" if pairs.labels.all() else "given")
        if sampling != "given":
            pairs = drop("replaced by drawn negatives", ~pairs.labels)
        if self.protocol == "controlled":
            pairs = drop("self-pair", pairs.proteins[:, 0] == pairs.proteins[:, 1])
            pairs = drop("labelled both ways", _conflicts(pairs))
            pairs = drop("repeated", pd.Index(pair_keys(pairs.proteins)).duplicated())
        if sampling != "given":
            drawn = self._draw(sampling, pairs.positives[pairs.within(annotated)[pairs.labels]], annotated)
            counts[f"drawn: {sampling}"] = (0, len(drawn))
            pairs = pairs.plus_negatives(drawn)

        scorable = pairs.within(annotated)
        self._require_both_classes(pairs, scorable, aspects, counts)
        if self.missing == "drop":
            pairs = drop(UNSCORABLE, ~scorable)
        elif not scorable.all():
            counts[f"ranked last: {UNSCORABLE}"] = _by_class(pairs.labels[~scorable])
        counts["used"] = _by_class(pairs.labels)
        coverage = float(scorable.mean())
        return Trial(self.data, aspects, pairs, counts, coverage, sampling, self._known, annotated, self.seed)

    def _given(self, aspect: str) -> Labelled:
        pairs = self._reader.labelled(list_for(self._labelled, aspect), list_for(self._negatives, aspect))
        if len(pairs) > MAX_PAIRS:
            raise GosimError(
                f"{len(pairs):,} labelled pairs are over the limit of {MAX_PAIRS:,}: use a sample."
            )
        return pairs

    def _draw(self, sampling: str, positives: np.ndarray, annotated: np.ndarray) -> np.ndarray:
        if sampling == "uniform":
            return uniform(annotated, len(positives), self._known, self.seed)
        return degree_matched(positives, self._known, self.seed)

    def _require_both_classes(
        self, pairs: Labelled, scorable: np.ndarray, aspects: tuple[str, ...], counts: Counts
    ) -> None:
        positives, negatives = _by_class(pairs.labels[scorable])
        if positives and negatives:
            return
        kind, where = "negative" if positives else "positive", "/".join(aspects)
        left = pairs.take(pairs.labels != bool(positives))
        if not len(left):
            raise GosimError(
                f"No {kind} pair is left for {where}. Positives + negatives: {count_text(counts)}."
            )
        message = f"None of the {len(left):,} {kind} pairs has {where} terms for both genes."
        unknown = left.proteins[left.proteins >= left.gene_count]
        if len(unknown):
            name = list(self._reader.unknown)[unknown[0] - left.gene_count]
            message += f" For example, {self.data.genes.why_unresolved(name)}."
            message += f" {self.data.genes.id_advice}"
        raise GosimError(message)


def count_table(trials: list[Trial]) -> pd.DataFrame:
    """What became of the pairs: aspect, step, positives, negatives."""
    rows = [("+".join(trial.aspects), step, *both) for trial in trials for step, both in trial.counts.items()]
    return pd.DataFrame(rows, columns=["aspect", "step", "positives", "negatives"])


def count_text(counts: Counts) -> str:
    return "; ".join(
        f"{step} {positives:,} + {negatives:,}" for step, (positives, negatives) in counts.items()
    )


def _by_class(labels: np.ndarray) -> tuple[int, int]:
    positives = int(labels.sum())
    return positives, len(labels) - positives


def _conflicts(pairs: Labelled) -> np.ndarray:
    pair, distinct = pd.factorize(pair_keys(pairs.proteins))
    seen = np.zeros((2, len(distinct)), bool)
    seen[pairs.labels.astype(np.intp), pair] = True
    return (seen[0] & seen[1])[pair]


def describe(settings: dict[str, Any]) -> str:
    """`Design.settings` as sentences for a methods paragraph."""
    rules = {
        "controlled": "IPI and protein-binding annotations, self-pairs and repeated pairs were dropped.",
        "published": "Pairs and annotations were used as given, IPI and protein binding included.",
    }
    drawn = [name for name in settings["negatives"].split("/") if name in SAMPLINGS]
    negatives = f" Negatives were drawn at random ({drawn[0]}, seed {settings['seed']})." if drawn else ""
    fate = "left out" if settings["missing"] == "drop" else "ranked last"
    return f"{rules[settings['protocol']]}{negatives} Pairs that could not be scored were {fate}."
