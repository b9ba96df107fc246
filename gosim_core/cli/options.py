"""Options that several commands share."""

import functools
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer
from typer.core import TyperCommand

import gosim_core as gosim
from gosim_core.cli.console import progress_bar, tell
from gosim_core.errors import GosimError, InputError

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


_OUTPUT_OPTIONS: list[Any] = []


def output_option(*flags: str, help: str, more_suffixes: tuple[str, ...] = (), table: bool = True) -> Any:
    """An option that names a file to write: a table, unless its writer knows another format."""

    def check(path: Path | None) -> Path | None:
        """Before the work, not after it."""
        if path == Path("-"):
            if "--output" not in flags:
                raise GosimError(f"{flags[0]} needs the name of a file.")
            return None
        if path and table:
            from gosim_core.io.writers import TABLE_SUFFIXES, output_format

            output_format(path, choices=TABLE_SUFFIXES + more_suffixes)
        if path and not path.expanduser().parent.is_dir():
            raise InputError(str(path), "its folder does not exist.")
        return path

    _OUTPUT_OPTIONS.append(typer.Option(*flags, callback=check, help=help))
    return _OUTPUT_OPTIONS[-1]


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


def _spare_inputs(arguments: dict[str, Any], outputs: list[str]) -> None:
    inputs = [
        path
        for name, given in arguments.items()
        for path in (given if isinstance(given, list) else [given])
        if name not in outputs and isinstance(path, str | Path)
    ]
    inputs += [path.partition("=")[2] for path in inputs if isinstance(path, str)]  # BP=FILE
    for output in filter(None, map(arguments.get, outputs)):
        if output.is_file() and any(os.path.isfile(path) and output.samefile(path) for path in inputs):
            raise InputError(str(output), "this is also an input, which the result would replace.")


def with_data(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the data options, a progress bar, and the loaded dataset as its first argument."""
    own = list(inspect.signature(command).parameters.values())[1:]
    loading = inspect.signature(_load).parameters
    outputs = [option.name for option in own if any(map(_OUTPUT_OPTIONS.count, get_args(option.annotation)))]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        _spare_inputs(arguments, outputs)
        with progress_bar():
            data = _load(**{name: arguments.pop(name) for name in loading})
            tell(str(data.report))
            command(data, **arguments)

    parameters = [*own, *loading.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
