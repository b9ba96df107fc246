"""`gosim check` and `gosim example`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import gosim_core as gosim
from gosim_core.cli.console import emit, tell
from gosim_core.cli.options import Columns, Output, with_data

if TYPE_CHECKING:
    from gosim_core.model.dataset import Dataset

app = typer.Typer()


@app.command()
@with_data
def check(
    data: "Dataset",
    genes: Annotated[Path | None, typer.Argument(help="A gene list whose names to look up.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="A pair list whose names to look up.")] = None,
    columns: Columns = None,
    output: Output = None,
) -> None:
    """Report what the data files hold, and how gene names match them."""
    from gosim_core.io.gene_lists import read_genes
    from gosim_core.io.pairs import read_pairs
    from gosim_core.matching import match_summary, names_in

    names = read_genes(genes, columns=columns) if genes else []
    names += names_in(read_pairs(pairs, columns=columns)) if pairs else []
    if names:
        matches = gosim.match_genes(data, names)
        tell(match_summary(data, matches))
        emit(matches, output)
    elif output:
        emit(data.report.table, output)


@app.command()
def example(
    folder: Annotated[Path, typer.Argument(help="Where to write. It is created if need be.")],
) -> None:
    """Write the bundled example and sample inputs for it into a folder."""
    from gosim_core.samples import write_samples

    for path, description in write_samples(folder).items():
        tell(f"{path}: {description}")
