"""`gosim.load`: from files to a dataset, by way of memory and the disk cache."""

import hashlib
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from gosim_core import progress
from gosim_core.errors import GosimError, InputError
from gosim_core.io import cache
from gosim_core.io.example import EXAMPLE_ANNOTATIONS, EXAMPLE_ONTOLOGY
from gosim_core.io.source import File, Input, Upload, as_file, checksum, is_input
from gosim_core.model.annotations import Annotations
from gosim_core.model.dataset import Dataset
from gosim_core.model.filters import Filters, Names
from gosim_core.model.ontology import DEFAULT_RELATIONS, Ontology

T = TypeVar("T", Ontology, Annotations)
Inputs = Input | Iterable[Input] | Mapping[str, str | Iterable[str]] | None

# Whatever is still in use somewhere, so that identical data is held once.
_alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_building: WeakValueDictionary[str, Any] = WeakValueDictionary()
_lock = threading.Lock()


def load(
    ontology: Input | None = None,
    annotations: Inputs = None,
    *,
    evidence: Names = (),
    exclude_evidence: Names = (),
    relations: Names = DEFAULT_RELATIONS,
    id_map: Inputs = None,
    taxon: int | str | Iterable[int | str] | None = None,
    annotation_columns: str | Sequence[str | int] | None = None,
) -> Dataset:
    """Read an OBO ontology and annotation files. With neither, load the bundled human example.

    Annotations alone use the example's ontology; an ontology alone serves the measures that need no genes.
    `annotations` may also be a DataFrame or a mapping of genes to GO ids.
    A GPI file or the ECO table may stand among the files. `evidence` keeps only the given codes and
    `exclude_evidence` drops them. `id_map` is a two-column table, a GPI file or STRING's aliases.
    `taxon` keeps one or more species of a GAF or gene2go file. `annotation_columns` names a plain table's
    gene column and then, if not all others are meant, its GO columns.
    The result's `report` says what was kept.

    >>> load(exclude_evidence="IEA").report.counts["evidence filter"] > 0
    True
    """
    filters = Filters(evidence, exclude_evidence, relations)
    files = _files(EXAMPLE_ANNOTATIONS if ontology is None and annotations is None else annotations)
    id_maps, taxa = _files(id_map), _taxa(taxon)
    columns = annotation_columns or ()
    chosen = tuple(columns.split(",") if isinstance(columns, str) else columns)
    if not files and (id_maps or taxa or chosen):
        raise GosimError("An id map, a taxon and columns apply to annotations, and none were given.")
    with progress.part(0, 0.5, "Reading the ontology"):
        terms = _ontology(as_file(EXAMPLE_ONTOLOGY if ontology is None else ontology))
    if not set(filters.relations) <= set(DEFAULT_RELATIONS):
        terms.depths(filters.relations)  # the further edges may close a cycle
    with progress.part(0.5, 1, "Reading the annotations"):
        rows = _annotations(files, taxa, chosen) if files else Annotations.none()
        rows = _mapped(rows, id_maps, files)
    data = Dataset(terms, rows, filters)
    with _lock:
        data = _alive.setdefault(data.digest, data)
    if files and not data.report.rows_kept:
        dropped = ", ".join(f"{reason.reason}: {reason.rows:,}" for reason in data.report.reasons)
        cause = " ".join([f"no row is usable ({dropped}).", *data.report.warnings])
        raise InputError(", ".join(file.name for file in files), cause)
    return data


def with_id_maps(data: Dataset, id_map: Inputs) -> Dataset:
    """The dataset that `load` would have given with these id maps as well."""
    return replace(data, annotations=_mapped(data.annotations, _files(id_map), []))


def _files(given: Any) -> list[File]:
    if isinstance(given, Mapping):
        lines = (f"{gene}\t{_joined(terms)}\n" for gene, terms in given.items())
        given = Upload("mapping", "".join(lines).encode())
    elif hasattr(given, "to_csv"):  # a DataFrame or a Series, told without importing pandas
        indexed = given.index.dtype.kind not in "iu" or any(given.index.names)  # genes, not row numbers
        table = given.reset_index(allow_duplicates=True) if indexed else given
        text = table.to_csv(sep="\t", index=False, float_format="%.15g")  # the id 7157, not 7157.0
        given = Upload("DataFrame", text.encode())
    sources = given if isinstance(given, Iterable) and not is_input(given) else [given] * (given is not None)
    return [as_file(source) for source in sources]


def _joined(names: Any) -> str:
    if isinstance(names, Iterable) and not isinstance(names, str):
        return "|".join(map(str, names))
    return "" if names is None else str(names)


def _taxa(given: int | str | Iterable[int | str] | None) -> tuple[int, ...]:
    names = (
        given if isinstance(given, Iterable) and not isinstance(given, str) else str(given or "").split(",")
    )
    numbers = [str(name).strip().rpartition(":")[2] for name in names if str(name).strip()]
    if not all(number.isdecimal() and len(number) < 12 for number in numbers):
        raise GosimError(f"A taxon is an NCBI number, such as 9606 for human, not {given!r}.")
    return tuple(sorted(set(map(int, numbers))))


def _ontology(file: File) -> Ontology:
    sha256 = checksum(file)

    def read() -> Ontology:
        from gosim_core.io.obo import read_obo  # a warm start does without the readers' libraries

        return read_obo(file, sha256)

    def named(ontology: Ontology) -> Ontology:
        return replace(ontology, source=replace(ontology.source, name=file.name))

    return _compiled(("ontology", sha256), [file], read, named)


def _annotations(files: list[File], taxa: tuple[int, ...], columns: tuple[str | int, ...]) -> Annotations:
    def read() -> Annotations:
        from gosim_core.io.annotations import read_annotations

        return read_annotations(files, taxa, columns)

    def named(annotations: Annotations) -> Annotations:
        first, *others = annotations.sources
        return replace(annotations, sources=(replace(first, name=files[0].name), *others))

    names = [file.name for file in files] if files[1:] else []  # the notes on several files name them
    key = ("annotations", [checksum(file) for file in files], names, taxa, columns)
    return _compiled(key, files, read, named)


def _mapped(rows: Annotations, id_maps: list[File], files: list[File]) -> Annotations:
    def read() -> Annotations:
        from gosim_core.io.annotations import read_id_maps

        return read_id_maps(rows, id_maps)

    key = ("id maps", rows.identity, [(file.name, checksum(file)) for file in id_maps])
    return _compiled(key, id_maps + files, read, lambda mapped: mapped) if id_maps else rows


def _compiled(content: object, files: list[File], read: Callable[[], T], named: Callable[[T], T]) -> T:
    """The value for this content, under the caller's own file name: nobody sees another's."""
    key = hashlib.sha256(repr(content).encode()).hexdigest()
    with _lock:
        building = _building.setdefault(key, threading.RLock())
    with building:
        if (value := _alive.get((key, files[0].name))) is not None:
            return value
        value = _alive.get(key) or cache.fetch(key)
        if value is None:
            value = read()
            if not any(isinstance(file, Upload) for file in files):
                cache.store(key, value)
        value = _alive[key] = _alive[key, files[0].name] = named(value)
        return value
