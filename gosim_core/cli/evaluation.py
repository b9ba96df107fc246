"""The evaluate, grid and tune commands."""

from typing import TYPE_CHECKING, Annotated

import typer

import gosim_core as gosim
from gosim_core.cli.console import emit, tell
from gosim_core.cli.labelled import Exclude, Missing, Negatives, Pairs, Protocol, Seed, lists, tell_counts
from gosim_core.cli.options import Aspects, Columns, ListsMeasures, Measure, Measures, Output, with_data
from gosim_core.errors import GosimError

if TYPE_CHECKING:
    from gosim_core.model.dataset import Dataset

app = typer.Typer()


@app.command(cls=ListsMeasures)
@with_data
def evaluate(
    data: "Dataset",
    pairs: Pairs = None,
    negatives: Negatives = None,
    measure: Measures = None,
    aspect: Aspects = None,
    protocol: Protocol = "controlled",
    all_protocols: Annotated[
        bool, typer.Option("--all-protocols", help="Run both protocols, each with and without IEA.")
    ] = False,
    resamples: Annotated[int, typer.Option(help="Add an interval from this many resamples of proteins.")] = 0,
    missing: Missing = "drop",
    exclude: Exclude = None,
    seed: Seed = 0,
    columns: Columns = None,
    output: Output = None,
) -> None:
    """Compare measures by how well they tell interacting pairs from others."""
    given = {"negatives": lists(negatives), "exclude": exclude, "columns": columns, "aspect": aspect}
    options = {**given, "missing": missing, "seed": seed, "resamples": resamples}
    if all_protocols:
        comparison = gosim.compare_protocols(data, lists(pairs), measure, **options)
        emit(comparison.table, output)
        tell(comparison.summary)
        return
    result = gosim.evaluate(data, lists(pairs), measure, protocol=protocol, **options)
    tell_counts(result.counts)
    emit(result.table, output)
    tell(result.summary)


@app.command(cls=ListsMeasures)
@with_data
def grid(
    data: "Dataset",
    pairs: Pairs = None,
    negatives: Negatives = None,
    measure: Measure = "hvsm",
    vary: Annotated[
        list[str] | None,
        typer.Option(
            help="NAME=LOW:HIGH:STEPS or NAME=A,B,C; once or twice. "
            "Default for hvsm: w_parent and w_child, 0:1:21."
        ),
    ] = None,
    aspect: Aspects = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="AUCs only: no held-out AUC and no test against the best cell.")
    ] = False,
    protocol: Protocol = "controlled",
    missing: Missing = "drop",
    exclude: Exclude = None,
    seed: Seed = 0,
    columns: Columns = None,
    output: Output = None,
) -> None:
    """AUC for every combination of one or two parameters of a measure."""
    axes = {name.strip(): values or None for name, _, values in (word.partition("=") for word in vary or ())}
    if len(axes) < len(vary or ()):
        raise GosimError("--vary names the same parameter twice.")
    given = {"negatives": lists(negatives), "exclude": exclude, "columns": columns, "aspect": aspect}
    options = {**given, "protocol": protocol, "missing": missing, "seed": seed}
    result = gosim.grid_search(data, lists(pairs), measure, grid=axes or None, **options)
    tell_counts(result.counts)
    emit(result.table if quick else result.tested, output)
    if not quick:
        tell(result.summary)


@app.command(cls=ListsMeasures)
@with_data
def tune(
    data: "Dataset",
    pairs: Pairs = None,
    negatives: Negatives = None,
    measure: Measure = "hvsm",
    aspect: Aspects = None,
    protocol: Protocol = "controlled",
    missing: Missing = "drop",
    exclude: Exclude = None,
    seed: Seed = 0,
    columns: Columns = None,
    output: Output = None,
) -> None:
    """Search all numeric parameters of a measure at once, such as HVSM's six weights."""
    given = {"negatives": lists(negatives), "exclude": exclude, "columns": columns, "aspect": aspect}
    result = gosim.tune(data, lists(pairs), measure, protocol=protocol, missing=missing, seed=seed, **given)
    tell_counts(result.counts)
    emit(result.table, output)
    tell(result.summary)
