"""The command that repeats the papers' comparisons."""

from pathlib import Path
from typing import Annotated

import typer

import gosim_core as gosim
from gosim_core.cli.console import emit, progress_bar, tell
from gosim_core.cli.downloads import Folder
from gosim_core.cli.options import Output

app = typer.Typer()


@app.command()
def papers(
    folder: Folder = None,
    cessm_ontology: Annotated[
        Path | None, typer.Option(help="OBO file for CESSM. Default: GO of January 2012.")
    ] = None,
    output: Output = None,
) -> None:
    """Repeat the HVSM and spgk papers' comparisons, and check their claims."""
    with progress_bar():
        result = gosim.compare_papers(folder, cessm_ontology=cessm_ontology)
    emit(result.table, output)
    tell(f"{result.summary}\n{result.provenance['releases']}")
