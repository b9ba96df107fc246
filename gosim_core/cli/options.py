"""Options that several commands share."""

import functools
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

import gosim_core as gosim
from gosim_core.cli.console import progress_bar, tell
from gosim_core.errors import InputError

if TYPE_CHECKING:
    from gosim_core.model.dataset import Dataset

_MEASURE_HELP = "A measure, as name or name:key=value,key=value."
Measure = Annotated[str, typer.Option("--measure", "-m", help=_MEASURE_HELP)]
Measures = Annotated[list[str] | None, typer.Option("--measure", "-m", help=f"{_MEASURE_HELP} Repeatable.")]
Aspect = Annotated[str, typer.Option("--aspect", help="BP, CC or MF.")]
Aspects = Annotated[list[str] | None, typer.Option("--aspect", help="BP, CC or MF. Repeatable; default all.")]
Columns = Annotated[
    str | None, typer.Option(help="The input's columns, by name or number from 1, separated by commas.")
]


def output_option(*flags: str, help: str, more_suffixes: tuple[str, ...] = ()) -> Any:
    def check(path: Path | None) -> Path | None:
        """Before the work, not after it."""
        if path:
            from gosim_core.io.writers import TABLE_SUFFIXES, output_format

            output_format(path, choices=TABLE_SUFFIXES + more_suffixes)
            if not path.expanduser().parent.is_dir():
                raise InputError(str(path), "its folder does not exist.")
        return path

    return typer.Option(*flags, callback=check, help=help)


_OUTPUT_HELP = "Write here, in the format of the suffix, not to stdout."
Output = Annotated[Path | None, output_option("--output", "-o", help=_OUTPUT_HELP)]
MatrixOutput = Annotated[
    Path | None, output_option("--output", "-o", help=_OUTPUT_HELP, more_suffixes=(".npy",))
]


class ListsMeasures(TyperCommand):
    """A command whose help ends with the registry, which is imported only when help is asked for."""

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        from gosim_core.measures.registry import MEASURES

        with formatter.section("Measures (`gosim measures NAME` gives the details)"):
            formatter.write_dl([(name, measure.synopsis) for name, measure in MEASURES.items()])


def _load(
    ontology: Annotated[Path | None, typer.Option(help="OBO file. Default: the bundled example's.")] = None,
    annotations: Annotated[
        list[Path] | None, typer.Option(help="Annotation file. Repeatable. Default: the bundled example.")
    ] = None,
    evidence: Annotated[str, typer.Option(help="Keep only these evidence codes, e.g. EXP,IDA.")] = "",
    exclude_evidence: Annotated[str, typer.Option(help="Drop these evidence codes, e.g. IEA.")] = "",
    relations: Annotated[str, typer.Option(help="Edges to follow; regulates may be added.")] = "is_a,part_of",
    id_map: Annotated[
        list[Path] | None, typer.Option(help="Two columns of ids, a GPI file or STRING aliases. Repeatable.")
    ] = None,
    taxon: Annotated[str, typer.Option(help="Keep only these NCBI taxa of a GAF or gene2go file.")] = "",
    annotation_columns: Annotated[
        str, typer.Option(help="An annotation table's gene column, then its GO columns, by name or number.")
    ] = "",
) -> "Dataset":
    return gosim.load(
        ontology,
        annotations,
        evidence=evidence,
        exclude_evidence=exclude_evidence,
        relations=relations,
        id_map=id_map,
        taxon=taxon,
        annotation_columns=annotation_columns,
    )


def _spare_inputs(arguments: dict[str, Any]) -> None:
    output = arguments.get("output")
    if not output or not output.is_file():
        return
    for name, given in arguments.items():
        for path in given if isinstance(given, list) else [given]:
            if (
                name != "output"
                and isinstance(path, str | Path)
                and os.path.isfile(path)
                and output.samefile(path)
            ):
                raise InputError(str(output), "this is also an input, which the result would replace.")


def with_data(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the data options, a progress bar, and the loaded dataset as its first argument."""
    own = list(inspect.signature(command).parameters.values())[1:]
    loading = inspect.signature(_load).parameters

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        _spare_inputs(arguments)
        with progress_bar():
            data = _load(**{name: arguments.pop(name) for name in loading})
            tell(str(data.report))
            command(data, **arguments)

    parameters = [*own, *loading.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
