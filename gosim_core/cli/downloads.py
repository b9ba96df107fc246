"""The command that downloads data."""

from pathlib import Path
from typing import Annotated

import typer

import gosim_core as gosim
from gosim_core.cli.console import emit, progress_bar, tell

app = typer.Typer()

Folder = Annotated[
    Path | None,
    typer.Option(help="Look for the files here and download missing ones here. Default: the cache."),
]


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(help="An organism or a benchmark. Without one, list them all.")] = "",
    refresh: Annotated[bool, typer.Option("--refresh", help="Download the current release again.")] = False,
    folder: Folder = None,
) -> None:
    """Download current GO and annotations, or a published benchmark."""
    if not name:
        if refresh:
            raise gosim.GosimError("Say what to refresh, as in: gosim fetch human --refresh")
        emit(gosim.catalogue(folder), None)
        return
    with progress_bar():
        fetched = gosim.fetch(name, refresh=refresh, folder=folder)
    tell(str(fetched))
    emit(fetched.table, None)
