"""The genes most like a gene, or like a set of them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from gosim_core.engine.bands import MatrixJob, run_bands
from gosim_core.engine.notes import UNDEFINED, why_missing
from gosim_core.engine.pairs import score_pairs
from gosim_core.errors import GosimError, unknown_choice
from gosim_core.io.gene_lists import read_genes
from gosim_core.io.source import Input
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.corpus import Corpus
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import aspects_of
from gosim_core.progress import each
from gosim_core.results import Table, provenance

SEED_RULES = ("mean", "max")
_COLUMNS = ["rank", "gene", "id", "nearest_seed", "measure", "aspect", "score", "note"]


@takes_data
def neighbours(
    data: Dataset,
    query: Input | Iterable[str],
    measure: str | Spec = "hvsm",
    *,
    aspect: str | Iterable[str] | None = None,
    k: int | None = 20,
    seeds: str = "mean",
    **parameters: Any,
) -> Table:
    """The `k` genes (all, if None) that score highest against a gene's name, or a list or Path of seed genes.

    A gene's score against several seeds is their `mean` or `max`. Seeds are not ranked, and those that
    cannot be scored are in `result.provenance["missing"]`. Equal scores share a rank and are ordered by id.

    >>> neighbours(data, "TP53", "hvsm", aspect="BP", k=20)
    """
    spec, aspects = parse_spec(measure, **parameters), aspects_of(aspect)
    if seeds not in SEED_RULES:
        raise unknown_choice("rule for seeds", seeds, SEED_RULES)
    if k is not None and (not isinstance(k, int | np.integer) or k < 1):
        raise GosimError(f"k must be a whole number, 1 or more, not {k!r}.")
    names = list(dict.fromkeys(read_genes([query] if isinstance(query, str) else query)))
    genes = data.genes.resolve(names)
    if not (genes >= 0).any():
        reasons = "; ".join(map(data.genes.why_unresolved, names[:5])) or "no gene was given"
        raise GosimError(f"Nothing to rank against: {reasons}. {data.genes.id_advice}")
    missing: dict[str, list[str]] = {}

    def ranked(aspect: str) -> pd.DataFrame:
        reasons = dict(zip(names, why_missing(data, aspect, names, genes), strict=True))
        for name in filter(reasons.get, names):
            missing.setdefault(name, []).append(reasons[name])
        usable = {int(gene): name for name, gene in zip(names, genes, strict=True) if not reasons[name]}
        table = _ranking(data, data.corpus(aspect), spec, usable, seeds, k) if usable else None
        if table is None or table.empty:
            why = UNDEFINED if usable else "; ".join(list(reasons.values())[:5])
            if usable and len(usable) == len(data.corpus(aspect).annotated):
                why = f"no other gene has a {aspect} term"
            table = pd.DataFrame({"gene": "", "id": "", "nearest_seed": "", "score": [np.nan], "note": why})
        return (
            table.assign(measure=str(spec), aspect=aspect).reindex(columns=_COLUMNS).astype({"rank": "Int64"})
        )

    table = pd.concat(each(aspects, ranked), ignore_index=True)
    record = provenance(
        data, "neighbours", query=names, measure=str(spec), aspects=list(aspects), k=k, seeds=seeds
    )
    return Table.of(
        table, record | {"missing": {name: "; ".join(dict.fromkeys(why)) for name, why in missing.items()}}
    )


def _ranking(
    data: Dataset, corpus: Corpus, spec: Spec, seeds: dict[int, str], rule: str, k: int | None
) -> pd.DataFrame:
    numbers = np.array(list(seeds), np.int32)
    others = np.setdiff1d(corpus.annotated, numbers)
    scores, nearest = _against_seeds(corpus, spec, numbers, others, rule)
    rounded = np.round(scores, 10)  # so that the order of additions cannot break a tie
    order = np.argsort(-rounded)[: np.isfinite(scores).sum()]
    if k is not None and len(order) > k:
        order = order[rounded[order] >= rounded[order[k - 1]]]
    ids = np.array([data.genes.ids[gene] for gene in others[order].tolist()], str)
    by_id = np.lexsort((ids, -rounded[order]))[:k]
    order = order[by_id]
    columns = {
        "rank": np.searchsorted(-rounded[order], -rounded[order]) + 1,
        "gene": [data.genes.names[gene] for gene in others[order].tolist()],
        "id": ids[by_id],
        "nearest_seed": np.array(list(seeds.values()))[nearest[order]],
        "score": scores[order],
        "note": "",
    }
    return pd.DataFrame(columns)


def _against_seeds(
    corpus: Corpus, spec: Spec, seeds: np.ndarray, others: np.ndarray, rule: str
) -> tuple[np.ndarray, np.ndarray]:
    """Each other gene's score, and the position of the seed it is most like."""
    nearest = np.zeros(len(others), int)
    if len(seeds) == 1:
        return score_pairs(corpus, spec, np.full(len(others), seeds[0]), others), nearest
    totals, counts, best = np.zeros(len(others)), np.zeros(len(others)), np.full(len(others), -np.inf)
    rows = (row for band in run_bands(MatrixJob(corpus, spec, seeds, others), MatrixJob.band) for row in band)
    for position, row in enumerate(rows):
        nearest[row > best] = position
        np.fmax(best, row, out=best)
        totals += np.nan_to_num(row)
        counts += np.isfinite(row)
    return np.where(counts > 0, best if rule == "max" else totals / np.maximum(counts, 1), np.nan), nearest
