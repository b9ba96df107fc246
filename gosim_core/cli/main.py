"""The `gosim` command."""

import atexit
import gc
import sys

import typer

from gosim_core.cli import app as dashboard
from gosim_core.cli import cessm, combined, downloads, evaluation, exploring, inputs, papers, scoring
from gosim_core.errors import GosimError

app = typer.Typer(
    help="Gene similarity from Gene Ontology annotations.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(dashboard.app)
app.add_typer(scoring.app)
app.add_typer(exploring.app)
app.add_typer(evaluation.app)
app.add_typer(combined.app)
app.add_typer(inputs.app)
app.add_typer(cessm.app)
app.add_typer(downloads.app)
app.add_typer(papers.app)


def main() -> None:
    if sys.argv[1:2] != ["app"]:
        # Collecting garbage among the libraries' objects, during import and at exit, is much of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        app()
    except GosimError as error:
        sys.exit(f"gosim: {error}")
