"""Commands that score pairs, matrices, neighbours and terms."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import gosim_core as gosim
from gosim_core.cli.console import emit, tell
from gosim_core.cli.options import (
    Aspect,
    Aspects,
    Columns,
    ListsMeasures,
    MatrixOutput,
    Measure,
    Measures,
    Output,
    with_data,
)
from gosim_core.errors import GosimError

if TYPE_CHECKING:
    import pandas as pd

    from gosim_core.model.dataset import Dataset

app = typer.Typer()
_EXAMPLES = 10


@app.command(cls=ListsMeasures)
@with_data
def score(
    data: "Dataset",
    pairs: Annotated[Path, typer.Argument(help="A table of gene pairs, of any length.")],
    measure: Measures = None,
    aspect: Aspects = None,
    columns: Columns = None,
    output: Output = None,
) -> None:
    """Score gene pairs. The default measure is hvsm."""
    parts = gosim.stream_scores(data, pairs, measure or "hvsm", aspect=aspect, columns=columns)
    gosim.write_table(_counted(data, parts), output or sys.stdout.buffer)


def _counted(data: "Dataset", parts: Iterable["pd.DataFrame"]) -> Iterator["pd.DataFrame"]:
    rows = missing = 0
    for part in parts:
        rows, missing = rows + len(part), missing + part["score"].isna().sum()
        yield part
    if missing:
        advice = f" {data.genes.id_advice}" if 2 * missing > rows else ""
        tell(f"{missing:,} of {rows:,} scores are missing; the note column says why.{advice}")


@app.command(cls=ListsMeasures)
@with_data
def matrix(
    data: "Dataset",
    genes: Annotated[
        Path | None, typer.Argument(help="A list of genes. Default: all that have a term.")
    ] = None,
    measure: Measure = "hvsm",
    aspect: Aspect = "BP",
    against: Annotated[Path | None, typer.Option(help="A second list, for the columns.")] = None,
    top_k: Annotated[int | None, typer.Option(help="List only each gene's best partners, this many.")] = None,
    threshold: Annotated[float | None, typer.Option(help="List only pairs that score at least this.")] = None,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler to run on.")] = None,
    output: MatrixOutput = None,
) -> None:
    """Score genes all by all, in little memory. Use -o FILE.npy for a large matrix."""
    target = output or sys.stdout.buffer
    _tell_missing(
        gosim.save_matrix(
            data,
            genes,
            measure,
            target,
            aspect=aspect,
            against=against,
            top_k=top_k,
            threshold=threshold,
            client=scheduler,
        )
    )


def _tell_missing(reasons: Mapping[str, str]) -> None:
    if reasons:
        more = f"; and {len(reasons) - _EXAMPLES:,} more" if len(reasons) > _EXAMPLES else ""
        tell(f"No scores for {len(reasons):,}: {'; '.join(list(reasons.values())[:_EXAMPLES])}{more}.")


@app.command(cls=ListsMeasures)
@with_data
def neighbours(
    data: "Dataset",
    genes: Annotated[list[str] | None, typer.Argument(help="A gene, or several seed genes.")] = None,
    seed_file: Annotated[Path | None, typer.Option(help="A list of seed genes.")] = None,
    measure: Measure = "hvsm",
    aspect: Aspects = None,
    k: Annotated[int, typer.Option("--k", "-k", help="How many genes to list; 0 lists all.")] = 20,
    seeds: Annotated[str, typer.Option(help="Rank by the mean or the max over the seeds.")] = "mean",
    output: Output = None,
) -> None:
    """Rank all genes against one gene or a seed set."""
    if bool(genes) == bool(seed_file):
        raise GosimError("Name a gene, or give --seed-file, but not both.")
    table = gosim.neighbours(data, seed_file or genes or [], measure, aspect=aspect, k=k or None, seeds=seeds)
    emit(table, output)
    _tell_missing(table.provenance["missing"])


@app.command("score-terms", cls=ListsMeasures)
@with_data
def score_terms(
    data: "Dataset",
    pairs: Annotated[Path, typer.Argument(help="Two terms or sets per line: GO:1,GO:2<TAB>GO:3.")],
    measure: Measures = None,
    aspect: Annotated[
        list[str] | None, typer.Option(help="BP, CC or MF. Default: that of the terms.")
    ] = None,
    output: Output = None,
) -> None:
    """Score pairs of GO terms or term sets. The default measure is wang."""
    emit(gosim.score_terms(data, pairs, measure or "wang", aspect=aspect or None), output)


@app.command("term-matrix", cls=ListsMeasures)
@with_data
def term_matrix(
    data: "Dataset",
    terms: Annotated[Path, typer.Argument(help="Any file with GO ids in it.")],
    measure: Measure = "wang",
    aspect: Aspects = None,
    output: MatrixOutput = None,
) -> None:
    """Score GO terms all by all."""
    table = gosim.term_matrix(data, terms, measure, aspect=aspect)
    gosim.write_matrix(table, output or sys.stdout.buffer)
    _tell_missing(table.provenance["missing"])


@app.command()
def measures(name: Annotated[str | None, typer.Argument(help="A measure to describe.")] = None) -> None:
    """List the measures, or describe one with its parameters."""
    from gosim_core.measures.manual import as_text, overview

    print(as_text(name) if name else overview())
