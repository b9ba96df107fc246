"""The commands for CESSM: export for the server, and its evaluation done locally."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import gosim_core as gosim
from gosim_core.cli.console import emit, tell
from gosim_core.cli.options import Aspects, Columns, ListsMeasures, Measures, Output, output_option, with_data

if TYPE_CHECKING:
    from gosim_core.cessm.evaluation import CessmEvaluation
    from gosim_core.model.dataset import Dataset

app = typer.Typer(
    name="cessm", help="Judge measures against sequence, Pfam and enzyme similarity.", no_args_is_help=True
)

Pairs = Annotated[Path, typer.Argument(metavar="PAIRS", help="A file of gene pairs.")]
Families = Annotated[
    Path | None,
    typer.Option(help="A table of Pfam ids or EC numbers by gene. Default: the bundled human one."),
]
Compare = Annotated[
    bool,
    typer.Option("--compare", help="Give instead the tests of the first measure against each of the others."),
]
Seed = Annotated[int, typer.Option(min=0, help="For the resampling in --compare.")]


@app.command(cls=ListsMeasures)
@with_data
def export(
    data: "Dataset",
    pairs: Pairs,
    measure: Measures = None,
    aspect: Aspects = None,
    missing: Annotated[str, typer.Option(help="For a pair that cannot be scored: stop, or zero.")] = "stop",
    columns: Columns = None,
    output: Annotated[
        Path | None,
        output_option(
            "--output", "-o", help="Write here. Several measures or aspects need a .zip.", table=False
        ),
    ] = None,
) -> None:
    """Write scores in the CESSM server's upload format."""
    result = gosim.cessm_export(
        data, pairs, measure or "hvsm", aspect=aspect, missing=missing, columns=columns
    )
    if output:
        result.write(output)
    else:
        sys.stdout.buffer.write(result.single())
    tell(result.summary)


@app.command(cls=ListsMeasures)
@with_data
def evaluate(
    data: "Dataset",
    table: Annotated[
        Path, typer.Argument(metavar="TABLE", help="Gene pairs with columns of reference similarities.")
    ],
    measure: Measures = None,
    aspect: Aspects = None,
    reference: Annotated[
        list[str] | None, typer.Option(help="A reference column. Repeatable; default all.")
    ] = None,
    sequence: Annotated[
        str | None, typer.Option(help="The column for resolution. Default: the one named *seq*.")
    ] = None,
    families: Families = None,
    compare: Compare = False,
    seed: Seed = 0,
    columns: Columns = None,
    output: Output = None,
) -> None:
    """Correlations and resolution, as the CESSM server gives them."""
    result = gosim.cessm_evaluate(
        data,
        table,
        measure,
        aspect=aspect,
        references=reference,
        sequence=sequence,
        families=families,
        columns=columns,
    )
    _report(result, compare, seed, output)


@app.command(cls=ListsMeasures)
@with_data
def pfam_test(
    data: "Dataset",
    measure: Measures = None,
    aspect: Aspects = None,
    families: Families = None,
    top: Annotated[int, typer.Option(help="How many proteins.")] = 100,
    compare: Compare = False,
    output: Output = None,
) -> None:
    """The spgk paper's test on the most annotated proteins."""
    _report(gosim.pfam_test(data, measure, aspect=aspect, families=families, top=top), compare, 0, output)


@app.command()
@with_data
def references(
    data: "Dataset", pairs: Pairs, families: Families = None, columns: Columns = None, output: Output = None
) -> None:
    """Each pair's Pfam and enzyme similarity."""
    emit(gosim.cessm_references(data, pairs, families, columns=columns), output)


def _report(result: "CessmEvaluation", compare: bool, seed: int, output: Path | None) -> None:
    import pandas as pd

    from gosim_core.cessm.server import SERVER_SOURCE

    table = result.table
    if compare:
        first, *others = result.measures
        if not others:
            raise gosim.GosimError("--compare needs at least two measures.")
        table = pd.concat([result.compare(first, other, seed=seed) for other in others], ignore_index=True)
    elif result.server is not None:
        tell(f"{result.server.to_string(index=False)}\n{SERVER_SOURCE}")
    emit(table, output)
    tell(result.summary)
