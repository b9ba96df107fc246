"""Tables go to standard output or a file; reports and progress go to standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gosim_core.progress import watch

if TYPE_CHECKING:
    import pandas as pd


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def emit(table: "pd.DataFrame", output: Path | None) -> None:
    from gosim_core.io.writers import write_table

    write_table(table, output or sys.stdout.buffer)


@contextmanager
def progress_bar() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1, visible=False)

        def advance(fraction: float, label: str) -> None:
            bar.update(
                task, completed=fraction, description=label, visible=fraction < 1, refresh=fraction == 1
            )

        with watch(advance):
            yield
