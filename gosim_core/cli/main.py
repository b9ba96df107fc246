"""The `gosim` command."""

import atexit
import gc
import signal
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


def _exit_on_signals() -> None:
    """End as Ctrl-C does when a scheduler stops the job or the terminal closes: partial files are removed."""
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:  # not under nohup
            signal.signal(stop, lambda number, _: sys.exit(128 + number))


def main() -> None:
    if sys.argv[1:2] != ["app"]:
        # Collecting garbage among the libraries' objects, during import and at exit, is much of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        _exit_on_signals()
    try:
        app()
    except GosimError as error:
        sys.exit(f"gosim: {error}")
