"""Compares sets of genes with each other and with chance."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from gosim_core import progress
from gosim_core.engine.matrices import score_matrix
from gosim_core.engine.notes import UNDEFINED
from gosim_core.errors import GosimError
from gosim_core.explore.chance import draw_sets, matched_pool, random_source, strata
from gosim_core.explore.members import Members, members_of
from gosim_core.io.gene_lists import read_gene_sets, read_genes
from gosim_core.io.source import Input, is_input
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.corpus import Corpus
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import one_aspect
from gosim_core.results import Result, provenance

Sets = Input | Mapping[str, Iterable[str]] | Iterable[str]

MOST_SETS = 500
MOST_GENES_IN_A_SET = 2_000
MOST_DRAWS = 100_000
POOL_GENES, LEAST_POOL_FACTOR = 2_000, 4
SIGNIFICANCE = 0.05


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SetComparison(Result):
    """`table` has a row per pair of sets."""

    matrix: pd.DataFrame  # the `similarity` column as a square

    @property
    def summary(self) -> str:
        scored = self.table.dropna(subset="similarity")
        if scored.empty:
            return "No two sets could be compared; the note column says why."
        best = scored.loc[scored["similarity"].idxmax()]
        return (
            f"The most alike of {len(self.matrix)} sets are {best['set_a']} and {best['set_b']}, at "
            f"{best['similarity']:.3f}. Genes they share: {best['shared_genes']}."
        )


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Coherence(Result):
    """`table` has a row per set."""

    random: np.ndarray  # per set and draw, a random set's mean score

    @property
    def summary(self) -> str:
        tested = self.table.dropna(subset="p")
        chance = "more coherent than random sets with similar annotation counts"
        if tested.empty:
            return "No set could be tested; the note column says why."
        if len(tested) > 1:
            passed = (tested["q"] <= SIGNIFICANCE).sum()
            return f"{passed} of {len(tested)} sets are {chance} (false discovery rate {SIGNIFICANCE:.0%})."
        row = tested.iloc[0]
        return (
            f"The set is {'not significantly ' * int(row['p'] > SIGNIFICANCE)}{chance}: mean score "
            f"{row['mean_score']:.3f} against {row['expected']:.3f}, p = {row['p']:.2g}."
        )


@takes_data
def compare_sets(
    data: Dataset, sets: Sets, measure: str | Spec = "hvsm", *, aspect: str = "BP", **params: Any
) -> SetComparison:
    """How alike each two sets are: every gene's best score in the other set, averaged in both directions."""
    spec, aspect = parse_spec(measure, **params), one_aspect(aspect)
    named = _read(data, aspect, sets)
    if len(named) < 2:
        raise GosimError("Comparing needs at least two sets: a GMT file, or a dict of name: genes.")
    corpus, groups = data.corpus(aspect), [members.genes for members in named.values()]
    filled = np.flatnonzero([len(genes) for genes in groups])
    union, places = np.unique(np.concatenate(groups), return_inverse=True)
    places_of = np.split(places, np.cumsum([len(genes) for genes in groups])[:-1])
    forward, backward = np.full((2, len(groups), len(groups)), np.nan)
    shared = np.zeros_like(forward, int)

    def fill(row: int) -> None:
        scores = score_matrix(corpus, spec, union, groups[row])
        best_here, inside = np.fmax.reduce(scores, axis=1), np.isin(union, groups[row])
        for column in filled:
            forward[row, column] = _mean(np.fmax.reduce(scores[places_of[column]], axis=0))
            backward[row, column] = _mean(best_here[places_of[column]])
            shared[row, column] = inside[places_of[column]].sum()

    progress.each(filled.tolist(), fill, "Comparing sets")
    one_way = (forward + backward) / 2
    similarity = (one_way + one_way.T) / 2
    names = pd.Index(list(named), name="set")
    sizes = np.array([len(genes) for genes in groups])
    notes = [_note(members) and f"{name}: {_note(members)}" for name, members in named.items()]
    a, b = np.triu_indices(len(names), 1)
    table = pd.DataFrame(
        {
            "set_a": names[a],
            "set_b": names[b],
            "similarity": similarity[a, b],
            "genes_a": sizes[a],
            "genes_b": sizes[b],
            "shared_genes": shared[a, b],
            "note": ["; ".join(filter(None, (notes[i], notes[j]))) for i, j in zip(a, b, strict=True)],
        }
    )
    table.loc[table["similarity"].isna() & (table["note"] == ""), "note"] = UNDEFINED
    record = provenance(data, "compare_sets", measure=str(spec), aspect=aspect)
    return SetComparison(
        table=table, provenance=record, matrix=pd.DataFrame(similarity, names, names.rename(None))
    )


@takes_data
def coherence(
    data: Dataset,
    sets: Sets,
    measure: str | Spec = "hvsm",
    *,
    aspect: str = "BP",
    draws: int = 999,
    seed: int = 0,
    **params: Any,
) -> Coherence:
    """Whether a set's genes are more alike than those of random sets with similar annotation counts.

    The statistic is the mean score of all pairs in the set. `q` is Benjamini and Hochberg's adjusted `p`.
    """
    spec, aspect = parse_spec(measure, **params), one_aspect(aspect)
    if draws not in range(19, MOST_DRAWS + 1):
        raise GosimError(f"draws must be a whole number from 19 to {MOST_DRAWS:,}, not {draws}.")
    named, corpus = _read(data, aspect, sets), data.corpus(aspect)
    if len(named) == 1:
        next(iter(named.values())).require(2, "The coherence test")
    stratum = strata(corpus)
    means = np.array(
        progress.each(
            list(named.values()),
            lambda members: _mean_scores(corpus, spec, members.genes, stratum, draws, random_source(seed)),
            "Drawing random sets",
        )
    )
    observed, random = means[:, 0], means[:, 1:]
    tested = ~np.isnan(observed)
    # Sums in single precision must not break a tie.
    as_high = draws - (random < (observed - 1e-5 * np.abs(observed))[:, None]).sum(axis=1)
    p = np.where(tested, (as_high + 1) / (draws + 1), np.nan)
    q = p.copy()
    q[tested] = false_discovery_control(p[tested])
    by_set = pd.DataFrame(random.T)
    expected, spread = by_set.mean().to_numpy(), by_set.std(ddof=0).to_numpy()
    table = pd.DataFrame(
        {
            "set": list(named),
            "genes": [len(members.genes) for members in named.values()],
            "mean_score": observed,
            "expected": expected,
            "z": (observed - expected) / np.where(spread > 1e-6, spread, np.nan),
            "p": p,
            "q": q,
            "note": [
                _note(members, least=2) or UNDEFINED * (not scored)
                for members, scored in zip(named.values(), tested.tolist(), strict=True)
            ],
        }
    )
    record = provenance(data, "coherence", measure=str(spec), aspect=aspect, draws=draws, seed=seed)
    return Coherence(table=table, provenance=record, random=random)


def pool_factor(size: int) -> int:
    return max(LEAST_POOL_FACTOR, POOL_GENES // max(size, 20))


def _mean_scores(
    corpus: Corpus, spec: Spec, genes: np.ndarray, stratum: np.ndarray, draws: int, rng: np.random.Generator
) -> np.ndarray:
    """The set's mean score, then each random set's.

    All are drawn from one pool, so one matrix serves every draw. The pool holds the set itself, which keeps
    the test exact: a set that is itself random is then just one more draw.
    """
    size = len(genes)
    if size < 2:
        return np.full(draws + 1, np.nan)
    pool = matched_pool(genes, stratum, pool_factor(size), rng)
    scores = score_matrix(corpus, spec, pool)
    np.fill_diagonal(scores, np.nan)
    defined = ~np.isnan(scores)
    means = [np.array([_mean(scores[:size, :size])])]
    scores[~defined] = 0
    complete = defined.sum() == len(pool) * (len(pool) - 1)
    for done in range(0, draws, 1000):
        progress.report(1)
        drawn = draw_sets(stratum[pool], size, min(1000, draws - done), rng)
        pairs = size * (size - 1) if complete else _sums_within(drawn, defined)
        means.append(_sums_within(drawn, scores) / np.where(pairs, pairs, np.nan))
    return np.concatenate(means)


def _sums_within(sets: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row of positions, the sum of the square of `values` that they pick."""
    chosen = np.zeros((len(sets), len(values)), np.float32)
    np.put_along_axis(chosen, sets, 1, axis=1)
    return np.take_along_axis(chosen @ values, sets, axis=1).sum(axis=1, dtype=float)


def _mean(scores: np.ndarray) -> float:
    """Of the scores that are defined."""
    defined = scores[~np.isnan(scores)]
    return float(defined.mean(dtype=float)) if len(defined) else np.nan


def _read(data: Dataset, aspect: str, sets: Any) -> dict[str, Members]:
    named = (
        read_gene_sets(sets) if is_input(sets) or isinstance(sets, Mapping) else {"genes": read_genes(sets)}
    )
    if not 0 < len(named) <= MOST_SETS:
        raise GosimError(f"Give from 1 to {MOST_SETS} gene sets, not {len(named):,}.")
    for name, genes in named.items():
        if len(genes) > MOST_GENES_IN_A_SET:
            raise GosimError(f"{name} has {len(genes):,} genes; a set may have {MOST_GENES_IN_A_SET:,}.")
    return {name: members_of(data, aspect, genes) for name, genes in named.items()}


def _note(members: Members, least: int = 1) -> str:
    reasons = members.left_out
    more = f" and {len(reasons) - 3} more" if len(reasons) > 3 else ""
    left_out = f"left out: {', '.join(reasons[:3])}{more}" if reasons else ""
    return "; ".join(filter(None, ("too few genes with terms" * (len(members.genes) < least), left_out)))
