"""The commands that learn a combined score and apply it."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import gosim_core as gosim
from gosim_core.cli.console import emit, tell
from gosim_core.cli.labelled import Exclude, Missing, Negatives, Pairs, Protocol, Seed, lists, tell_counts
from gosim_core.cli.options import Columns, Output, output_option, with_data

if TYPE_CHECKING:
    from gosim_core.model.dataset import Dataset

app = typer.Typer(
    name="combined", help="Learn one score over all aspects, and apply it.", no_args_is_help=True
)


@app.command()
@with_data
def train(
    data: "Dataset",
    pairs: Pairs = None,
    negatives: Negatives = None,
    model: Annotated[
        Path | None, output_option("--model", help="Save the trained model here, as JSON.", table=False)
    ] = None,
    importance: Annotated[
        Path | None, output_option("--importance", help="Write which inputs matter to this table.")
    ] = None,
    list_aspect: Annotated[
        str | None, typer.Option(help="Take this aspect's list, and only genes with a term in it.")
    ] = None,
    protocol: Protocol = "controlled",
    missing: Missing = "drop",
    exclude: Exclude = None,
    seed: Seed = 0,
    columns: Columns = None,
    output: Output = None,
) -> None:
    """Learn from labelled pairs, and print the held-out AUC beside the best single measure's."""
    given = {
        "negatives": lists(negatives),
        "exclude": exclude,
        "columns": columns,
        "list_aspect": list_aspect,
    }
    result = gosim.train_combined(data, lists(pairs), protocol=protocol, missing=missing, seed=seed, **given)
    tell_counts(result.counts)
    if model:
        result.model.save(model)
    if importance:
        emit(result.importance, importance)
    emit(result.table, output)  # last, since a closed pipe ends the command
    tell(result.summary)


@app.command()
@with_data
def apply(
    data: "Dataset",
    pairs: Annotated[Path, typer.Argument(help="A table of gene pairs.")],
    model: Annotated[Path, typer.Option(help="A model saved by `gosim combined train`.")],
    columns: Columns = None,
    output: Output = None,
) -> None:
    """Score pairs from 0 to 1 with a saved model."""
    from gosim_core.combined.applying import OtherDataWarning

    loaded = gosim.load_model(model)
    with warnings.catch_warnings(action="ignore", category=OtherDataWarning):
        table = gosim.apply_combined(data, pairs, loaded, columns=columns)
    emit(table, output)
    if missing := table["score"].isna().sum():
        tell(f"{missing:,} of {len(table):,} scores are missing; the note column says why.")
    if caveat := loaded.caveat(data):
        tell(caveat)
