"""Explains one pair's score."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import floor, log
from typing import Any

import numpy as np
import pandas as pd

from gosim_core.engine.notes import UNDEFINED, why_missing
from gosim_core.engine.pairs import score_pairs
from gosim_core.engine.scorers import scorer_for
from gosim_core.errors import GosimError, unknown_choice
from gosim_core.explanation.parts import MATCHES, VECTORS, kind_of, label_parts
from gosim_core.explanation.subgraph import DIRECT, subgraph
from gosim_core.explore.chance import draw_pairs, random_source, strata
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.corpus import Corpus
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import aspects_of
from gosim_core.progress import each
from gosim_core.results import Result, provenance

RANDOM_PAIRS = 5_000


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Explanation(Result):
    """`table` holds the parts, whose `contribution` adds up to `score`."""

    gene_a: str
    gene_b: str
    aliases: str  # which gene a name was taken for, where it is not the gene's symbol
    spec: Spec
    aspect: str
    score: float
    kind: str  # what a row of the table stands for; see parts.py
    terms: pd.DataFrame  # every term of either gene, with its evidence
    edges: pd.DataFrame
    random: np.ndarray  # the scores of random pairs
    matched: np.ndarray  # and of random pairs with similar annotation counts

    @property
    def counts(self) -> tuple[int, int]:
        """How many direct terms each gene has."""
        return int((self.terms["in_a"] == DIRECT).sum()), int((self.terms["in_b"] == DIRECT).sum())

    @property
    def certainty(self) -> float | None:
        """HVSM's factor, by which the cosine of the two vectors is multiplied."""
        return log(sum(self.counts)) if self.kind == VECTORS and self.spec.values()["certainty"] else None

    @property
    def percentile(self) -> float:
        """The percentage of random pairs that score lower."""
        return self._percent_below(self.random)

    @property
    def matched_percentile(self) -> float:
        """The same among pairs with similar annotation counts, which takes study bias out."""
        return self._percent_below(self.matched)

    def _percent_below(self, scores: np.ndarray) -> float:
        return float(100 * np.mean(scores < self.score - 1e-10)) if len(scores) else np.nan

    @property
    def verdict(self) -> str:
        if self.matched_percentile >= 95:
            return "That is high, also among genes with similar annotation counts."
        if self.percentile >= 95:
            return "That looks high, but not among genes with similar annotation counts."
        return "That is within the usual range of random pairs." if len(self.matched) else ""

    @property
    def main_terms(self) -> list[str]:
        """The names of the three shared terms or common ancestors that contribute most."""
        names = "ancestor_name" if self.kind == MATCHES else "name"
        totals = (
            self.table.groupby(names, sort=False)["contribution"].sum().drop("", errors="ignore").round(12)
        )
        return totals[totals > 0].sort_values(ascending=False, kind="stable").index[:3].tolist()

    @property
    def reasons(self) -> str:
        return f"The largest parts: {'; '.join(self.main_terms)}." if self.main_terms else ""

    @property
    def summary(self) -> str:
        text = f"{self.gene_a} and {self.gene_b} score {self.score:.3f} ({self.spec}, {self.aspect})"
        if len(self.matched):
            text += (
                f", higher than {percent(self.percentile)} of random pairs and "
                f"{percent(self.matched_percentile)} of pairs with similar annotation counts"
            )
        return " ".join(filter(None, [f"{text}.", self.verdict, self.reasons, self.aliases]))

    @property
    def shown(self) -> pd.DataFrame:
        return self.table.head(10)

    def svg(self, **options: Any) -> str:
        """The GO graph, as `plot(**options)` draws it."""
        return self.plot(**options).svg

    def _repr_html_(self) -> str:
        rest = f"<p>The largest {len(self.shown)} of the {len(self.table)} parts in <code>.table</code>.</p>"
        return super()._repr_html_() + rest * (len(self.shown) < len(self.table))


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Explanations(Result):
    """Several aspects. `result["BP"]` is one Explanation, and `table` stacks their parts."""

    aspects: dict[str, Explanation]
    missing: dict[str, str]  # why an aspect has no score

    def __getitem__(self, aspect: str) -> Explanation:
        if aspect in self.missing:
            raise GosimError(self.missing[aspect])
        if aspect not in self.aspects:
            raise unknown_choice("aspect", aspect, self.aspects)
        return self.aspects[aspect]

    @property
    def summary(self) -> str:
        return "\n".join([*(one.summary for one in self.aspects.values()), *self.missing.values()])

    @property
    def shown(self) -> pd.DataFrame:
        return self.table.groupby("aspect").head(5)

    def plot(self, aspect: str | None = None, **options: Any) -> Any:
        """The figure of one aspect, by default the first that has a score."""
        return self[aspect or next(iter(self.aspects))].plot(**options)


def percent(value: float) -> str:
    """Rounded down, so that 100% means all."""
    return "n/a" if np.isnan(value) else f"{floor(value * 10 + 1e-9) / 10:g}%"


@takes_data
def explain(
    data: Dataset,
    gene_a: str,
    gene_b: str,
    measure: str | Spec = "hvsm",
    *,
    aspect: str | Iterable[str] | None = None,
    seed: int = 0,
    **params: Any,
) -> Any:
    """What a pair's score is made of, and whether it is high.

    One aspect gives an `Explanation`, several give `Explanations`. A pair without any score is an error that
    says why.

    >>> explain(data, "TP53", "MDM2", "hvsm", aspect="BP").plot()
    """
    spec, aspects, names = parse_spec(measure, **params), aspects_of(aspect), [str(gene_a), str(gene_b)]
    genes = data.genes.resolve(names)
    for name in np.array(names, object)[genes < 0]:
        close = data.genes.near_misses(name) if not data.genes.match(name)[1] else []
        hint = f" Did you mean {' or '.join(close)}?" if close else ""
        raise GosimError(f"{data.genes.why_unresolved(name)}.{hint}")
    outcomes = dict(
        zip(aspects, each(aspects, lambda one: _explain(data, names, genes, spec, one, seed)), strict=True)
    )
    found = {name: one for name, one in outcomes.items() if isinstance(one, Explanation)}
    missing = {name: f"No {name} score: {why}." for name, why in outcomes.items() if isinstance(why, str)}
    if not found:
        raise GosimError(" ".join(missing.values()))
    if len(aspects) == 1:
        return found[aspects[0]]
    table = pd.concat({name: one.table for name, one in found.items()}, names=["aspect"]).reset_index(level=0)
    record = provenance(data, "explain", genes=names, measure=str(spec), aspects=list(aspects), seed=seed)
    return Explanations(table=table.reset_index(drop=True), provenance=record, aspects=found, missing=missing)


def _explain(
    data: Dataset, names: list[str], genes: np.ndarray, spec: Spec, aspect: str, seed: int
) -> Explanation | str:
    """The explanation, or why there is no score."""
    if reasons := "; ".join(dict.fromkeys(filter(None, why_missing(data, aspect, names, genes)))):
        return reasons
    corpus, (a, b) = data.corpus(aspect), genes.tolist()
    score = float(score_pairs(corpus, spec, genes[:1], genes[1:])[0])
    if np.isnan(score):
        return UNDEFINED
    parts = scorer_for(corpus, spec).parts(a, b)
    via = parts["via"].to_numpy(int)
    terms, edges = subgraph(corpus, a, b, via[via >= 0])
    random, matched = _backgrounds(corpus, spec, a, b, random_source(seed))
    return Explanation(
        table=label_parts(parts, corpus.graph, terms),
        provenance=provenance(data, "explain", genes=names, measure=str(spec), aspect=aspect, seed=seed),
        gene_a=names[0],
        gene_b=names[1],
        aliases=" ".join(
            f"{name} is {data.genes.label(gene)}."
            for name, gene in zip(names, (a, b), strict=True)
            if name.lower() != (data.genes.symbols[gene] or data.genes.ids[gene]).lower()
        ),
        spec=spec,
        aspect=aspect,
        score=score,
        kind=kind_of(parts),
        terms=terms,
        edges=edges,
        random=random,
        matched=matched,
    )


def _backgrounds(corpus: Corpus, spec: Spec, a: int, b: int, rng: np.random.Generator) -> list[np.ndarray]:
    stratum = strata(corpus)
    like_a, like_b = (np.flatnonzero(stratum == stratum[gene]) for gene in (a, b))

    def scores(pools: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
        values = score_pairs(corpus, spec, *draw_pairs(*pools, RANDOM_PAIRS, rng))
        return values[~np.isnan(values)]

    return each([(corpus.annotated, corpus.annotated), (like_a, like_b)], scores, "Scoring random pairs")
