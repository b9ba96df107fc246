"""Every gene of a list against every other, or against a second list."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import IO, Any

import numpy as np
import pandas as pd

from gosim_core.engine.bands import Cells, MatrixJob, run_bands
from gosim_core.engine.matrices import score_matrix
from gosim_core.engine.notes import why_missing
from gosim_core.errors import GosimError
from gosim_core.io.gene_lists import read_genes
from gosim_core.io.source import Input
from gosim_core.io.writers import write_matrix_bands, write_table
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import aspects_of
from gosim_core.progress import each
from gosim_core.results import Table, provenance

GeneList = Input | Iterable[str] | None
MOST_CELLS = 50_000**2
_LISTED_ROWS = 1_000_000


@dataclass(frozen=True)
class _Labelled:
    job: MatrixJob
    rows: list[str]
    columns: list[str]
    missing: dict[str, str]  # the reason for each name that has no scores


def _labelled(
    data: Dataset, spec: Spec, aspect: str, rows: list[str] | None, columns: list[str] | None
) -> _Labelled:
    corpus = data.corpus(aspect)
    if rows is None:
        corpus.require_genes("A matrix of all genes")
        rows = np.array(data.genes.names, object)[corpus.annotated].tolist()
    names = [*rows, *(columns or ())]
    genes = data.genes.resolve(names)
    missing = {
        name: why for name, why in zip(names, why_missing(data, aspect, names, genes), strict=True) if why
    }
    job = MatrixJob(corpus, spec, genes[: len(rows)], None if columns is None else genes[len(rows) :])
    return _Labelled(job, rows, rows if columns is None else columns, missing)


def _names(genes: GeneList) -> list[str] | None:
    return None if genes is None else read_genes(genes)


@takes_data
def matrix(
    data: Dataset,
    genes: GeneList = None,
    measure: str | Spec = "hvsm",
    *,
    against: GeneList = None,
    aspect: str | Iterable[str] | None = None,
    client: Any = None,
    **parameters: Any,
) -> Table:
    """float32 scores of `genes` (by default all that have a term) against themselves, or `against` others.

    Rows and columns keep the order given. A gene that cannot be scored has missing values, and its reason is
    in `result.provenance["missing"]`. Several aspects are stacked: `result.loc["BP"]` is one of them.
    `client` is a Dask client or address.

    >>> matrix(data, ["TP53", "MDM2", "ATM"], "lin", aspect="BP", combine="bma")
    """
    spec, aspects = parse_spec(measure, **parameters), aspects_of(aspect)
    rows, columns = _names(genes), _names(against)
    if rows is None and len(aspects) > 1:
        rows = data.genes.names
    parts = [_labelled(data, spec, name, rows, columns) for name in aspects]
    height, width = len(parts[0].rows) * len(parts), len(parts[0].columns)
    if height * width > MOST_CELLS:
        raise GosimError(
            f"A matrix of {height:,} x {width:,} takes {height * width * 4e-9:.0f} GB, and the limit is "
            f"{MOST_CELLS * 4e-9:.0f} GB. gosim.save_matrix and `gosim matrix -o FILE` write any size."
        )

    def scores(job: MatrixJob) -> np.ndarray:
        if client is None or not len(job.rows):
            return score_matrix(job.corpus, spec, job.rows, job.columns)
        return np.concatenate(list(run_bands(job, MatrixJob.band, client)))

    blocks = each([labelled.job for labelled in parts], scores)
    index = pd.Index(parts[0].rows, name="gene")
    missing = parts[0].missing
    if len(parts) > 1:
        blocks, index = (
            [np.concatenate(blocks)],
            pd.MultiIndex.from_product([aspects, index], names=["aspect", "gene"]),
        )
        reasons = {
            name: [labelled.missing.get(name) for labelled in parts] for one in parts for name in one.missing
        }
        missing = {name: "; ".join(dict.fromkeys(filter(None, why))) for name, why in reasons.items()}
    record = provenance(data, "matrix", measure=str(spec), aspects=list(aspects)) | {"missing": missing}
    return Table.of(pd.DataFrame(blocks[0], index, parts[0].columns, copy=False), record)


@takes_data
def save_matrix(
    data: Dataset,
    genes: GeneList,
    measure: str | Spec,
    output: str | os.PathLike[str] | IO[bytes],
    *,
    aspect: str,
    against: GeneList = None,
    top_k: int | None = None,
    threshold: float | None = None,
    client: Any = None,
    **parameters: Any,
) -> dict[str, str]:
    """Write a matrix of any size, a band at a time. Returns the reason for each gene that has no scores.

    With `top_k` or `threshold` it writes a table of gene_a, gene_b and score instead: each gene's best
    partners, or the pairs that score at least that much. A gene is never its own partner.
    """
    spec, aspects = parse_spec(measure, **parameters), aspects_of(aspect)
    if len(aspects) > 1:
        raise GosimError("A matrix file holds one aspect: BP, CC or MF.")
    if top_k is not None and top_k < 1:
        raise GosimError(f"The number of partners per gene must be 1 or more, not {top_k}.")
    if threshold is not None and np.isnan(threshold):
        raise GosimError("The threshold must be a number.")
    labelled = _labelled(data, spec, aspects[0], _names(genes), _names(against))
    if top_k is None and threshold is None:
        write_matrix_bands(
            run_bands(labelled.job, MatrixJob.band, client), labelled.rows, labelled.columns, output
        )
    else:
        job = replace(labelled.job, top_k=top_k, threshold=threshold)
        record = provenance(
            data, "matrix", measure=str(spec), aspects=list(aspects), top_k=top_k, threshold=threshold
        )
        tables = _listed(run_bands(job, MatrixJob.chosen_cells, client), labelled)
        write_table((Table.of(table, record) for table in tables), output)
    return labelled.missing


@takes_data
def best_partners(
    data: Dataset,
    genes: GeneList = None,
    measure: str | Spec = "hvsm",
    *,
    aspect: str,
    k: int = 5,
    **parameters: Any,
) -> Table:
    """Each gene's `k` best partners among `genes` (by default all), as `save_matrix` writes them."""
    spec, aspects = parse_spec(measure, **parameters), aspects_of(aspect)
    if len(aspects) > 1 or k < 1:
        raise GosimError("Best partners need one aspect (BP, CC or MF) and a k of 1 or more.")
    labelled = _labelled(data, spec, aspects[0], _names(genes), None)
    tables = _listed(run_bands(replace(labelled.job, top_k=k), MatrixJob.chosen_cells), labelled)
    record = provenance(data, "score", measures=[str(spec)], aspects=list(aspects), k=k)
    return Table.of(pd.concat(tables, ignore_index=True), record | {"missing": labelled.missing})


def _listed(bands: Iterable[Cells], labelled: _Labelled) -> Iterator[pd.DataFrame]:
    first, second = (pd.array(names, "string[pyarrow]") for names in (labelled.rows, labelled.columns))
    for cells in bands:
        for start in range(0, len(cells.rows) or 1, _LISTED_ROWS):
            rows, columns, scores = (values[start : start + _LISTED_ROWS].copy() for values in cells)
            yield pd.DataFrame({"gene_a": first.take(rows), "gene_b": second.take(columns), "score": scores})
        del cells  # before the next band is made
