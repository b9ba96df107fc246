"""Scores in the format that the CESSM server takes."""

import io
import os
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.cessm.scaling import pair_genes, scaled_scores
from gosim_core.engine.calls.score import score
from gosim_core.engine.pairs import term_counts
from gosim_core.errors import GosimError, InputError, unknown_choice
from gosim_core.io.atomic import atomic_path
from gosim_core.io.pairs import Pairs, read_pairs
from gosim_core.io.tables import Columns
from gosim_core.measures.registry import Measures, parse_specs
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import aspects_of
from gosim_core.results import Result, provenance

MISSING = ("stop", "zero")
_LISTED = 20
_OTHER_FORMATS = (".csv", ".xlsx", ".parquet", ".gz", ".bz2", ".xz")


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CessmExport(Result):
    """`table` has gene_a, gene_b, measure, aspect and the score as it is written."""

    coverage: pd.DataFrame  # per aspect: proteins, proteins_covered, pairs, pairs_scored
    unscorable: pd.DataFrame  # the pairs written as 0, with the reason

    @property
    def summary(self) -> str:
        rows = list(self.coverage.itertuples())
        covered = ", ".join(f"{row.proteins_covered:,} in {row.aspect}" for row in rows)
        lost = [
            f"{row.pairs - row.pairs_scored:,} in {row.aspect}"
            for row in rows
            if row.pairs_scored < row.pairs
        ]
        pairs = (
            f"Of {rows[0].pairs:,} pairs, no score: {', '.join(lost)}." if lost else "Every pair has a score."
        )
        return f"Of {rows[0].proteins:,} proteins, annotated: {covered}. {pairs}"

    @property
    def parts(self) -> dict[str, pd.DataFrame]:
        """The rows of each file, by its name."""
        return {
            re.sub(r"[^\w.-]+", "_", f"{measure}_{aspect}.txt"): rows
            for (measure, aspect), rows in self.table.groupby(["measure", "aspect"], sort=False)
        }

    @property
    def files(self) -> dict[str, bytes]:
        return {name: upload_text(rows).encode() for name, rows in self.parts.items()}

    def zipped(self) -> bytes:
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            for name, content in self.files.items():
                archive.writestr(name, content)
        return stream.getvalue()

    def single(self) -> bytes:
        """The one file of one measure and aspect."""
        only, *others = self.parts.values()
        if others:
            raise GosimError(
                f"CESSM takes one file per measure and aspect, and there are {1 + len(others)}. "
                "Choose one measure and one aspect, or write to a name that ends in .zip."
            )
        return upload_text(only).encode()

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the one file, or all of them if the name ends in `.zip`."""
        suffix = Path(path).suffix.lower()
        if suffix in _OTHER_FORMATS:
            raise InputError(str(path), "CESSM takes plain tab-separated text. Use .txt, .tsv or .zip.")
        content = self.zipped() if suffix == ".zip" else self.single()
        with atomic_path(path) as partial:
            partial.write_bytes(content)


def upload_text(rows: pd.DataFrame) -> str:
    columns = (rows[name].tolist() for name in ("gene_a", "gene_b", "score"))
    return "".join(map("{}\t{}\t{:.10f}\n".format, *columns))


@takes_data
def cessm_export(
    data: Dataset,
    pairs: Pairs,
    measures: Measures = "hvsm",
    *,
    aspect: str | Iterable[str] | None = None,
    missing: str = "stop",
    columns: Columns = None,
    **parameters: Any,
) -> CessmExport:
    """Score pairs for upload to CESSM: a file per measure and aspect, in the input's order and spelling.

    A measure that can exceed 1 is divided by its largest score in the file. CESSM wants every pair, so one
    that cannot be scored is an error, unless `missing="zero"`. Save the result with `.write(path)`.
    """
    if missing not in MISSING:
        raise unknown_choice("missing", missing, MISSING)
    specs, aspects = parse_specs(measures, **parameters), aspects_of(aspect)
    frame = read_pairs(pairs, columns=columns)
    if frame.empty:
        raise GosimError("There are no pairs to export.")
    genes = pair_genes(data, frame)
    proteins = genes.ravel()[~pd.concat([frame["gene_a"], frame["gene_b"]]).duplicated().to_numpy()]
    scored = progress.each(aspects, lambda name: scaled_scores(data, name, specs, genes))

    tables, gaps, coverage = [], [], []
    for name, scores in zip(aspects, scored, strict=True):
        covered = np.count_nonzero(term_counts(data.corpus(name), proteins))
        coverage.append((name, len(proteins), covered, len(frame), np.isfinite(scores).all(axis=0).sum()))
        for spec, values in zip(specs, scores, strict=True):
            tables.append(frame.assign(measure=str(spec), aspect=name, score=np.nan_to_num(values)))
            gaps.append(score(data, frame[np.isnan(values)], spec, aspect=name))
    unscorable = pd.concat(gaps)[["gene_a", "gene_b", "aspect", "note"]].drop_duplicates(ignore_index=True)
    if missing == "stop" and len(unscorable):
        raise GosimError(_refusal(unscorable))
    return CessmExport(
        table=pd.concat(tables, ignore_index=True),
        coverage=pd.DataFrame(
            coverage, columns=["aspect", "proteins", "proteins_covered", "pairs", "pairs_scored"]
        ),
        unscorable=unscorable,
        provenance=provenance(
            data, "cessm_export", measures=list(map(str, specs)), aspects=aspects, missing=missing
        ),
    )


def _refusal(unscorable: pd.DataFrame) -> str:
    count = len(unscorable[["gene_a", "gene_b"]].drop_duplicates())
    lines = [
        f"  {row.gene_a} {row.gene_b} ({row.aspect}): {row.note}"
        for row in unscorable.head(_LISTED).itertuples()
    ]
    if len(unscorable) > _LISTED:
        lines.append("  and more; `gosim score` lists them all, each with its reason.")
    return "\n".join(
        [
            f"CESSM wants a score for every pair, and {count:,} cannot be scored:",
            *lines,
            "Load annotations that cover them (for CESSM's own pairs: gosim fetch cessm-2008), "
            'or write 0 for them with --missing zero (missing="zero" in Python).',
        ]
    )
