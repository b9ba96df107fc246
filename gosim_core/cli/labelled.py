"""Options of the commands that take labelled pairs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gosim_core.cli.console import tell
from gosim_core.errors import GosimError

if TYPE_CHECKING:
    import pandas as pd

Pairs = Annotated[
    list[str] | None,
    typer.Argument(
        help="Labelled pairs or positives alone: one FILE, or BP=FILE CC=FILE MF=FILE for a list per aspect. "
        "Default: the interactions that the annotations record.",
        show_default=False,
    ),
]
Negatives = Annotated[
    list[str] | None,
    typer.Option(
        help="Pairs that do not interact: FILE, or ASPECT=FILE repeated. Or draw them: uniform "
        "(the default when there are none) or degree-matched."
    ),
]
Exclude = Annotated[Path | None, typer.Option(help="Further known interactions, never drawn as negatives.")]
Protocol = Annotated[
    str,
    typer.Option(
        help="controlled drops IPI and protein-binding annotations, self-pairs and repeats; "
        "published keeps them."
    ),
]
Missing = Annotated[str, typer.Option(help="Pairs that cannot be scored: drop, or rank them lowest.")]
Seed = Annotated[int, typer.Option(help="For drawn negatives, folds and resampling.")]


def lists(values: list[str] | None) -> Any:
    """The `labelled` or `negatives` argument that a command's words stand for."""
    from gosim_core.model.ontology import ASPECTS

    if not values:
        return None
    parts = [value.partition("=") for value in values]
    by_aspect = {aspect.upper(): path for aspect, _, path in parts if path and aspect.upper() in ASPECTS}
    if len(by_aspect) == len(values):
        return by_aspect
    if len(values) > 1:
        raise GosimError(
            f"Expected one file, or one ASPECT=FILE per aspect, not: {' '.join(values)}. "
            "Pairs that do not interact go after --negatives."
        )
    return values[0]


def tell_counts(counts: "pd.DataFrame") -> None:
    from gosim_core.evaluation.protocol import count_text

    for aspect, rows in counts.groupby("aspect", sort=False):
        steps = {row.step: (row.positives, row.negatives) for row in rows.itertuples()}
        tell(f"{aspect} positives + negatives: {count_text(steps)}")
