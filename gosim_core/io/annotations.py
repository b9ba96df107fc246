"""Tells annotation files apart by their content, and reads several into one set."""

from collections.abc import Sequence
from dataclasses import replace

from gosim_core import progress
from gosim_core.errors import InputError
from gosim_core.io import limits
from gosim_core.io.associations import Format, read_associations, recognise
from gosim_core.io.collector import Collector
from gosim_core.io.dates import annotation_release
from gosim_core.io.evidence import is_eco_table, read_eco_table
from gosim_core.io.gpi import gpi_version, with_gpi
from gosim_core.io.id_maps import with_id_map
from gosim_core.io.mitab import is_mitab
from gosim_core.io.source import File, checksum
from gosim_core.io.tables import TextTable
from gosim_core.io.term_tables import read_term_table
from gosim_core.model.annotations import Annotations
from gosim_core.model.genes import Genes
from gosim_core.model.source import ECO_TABLE, GPI, ID_MAP, TABLE, Source


def format_of(table: TextTable) -> Format | str:
    """A format with fixed columns, or GPI, ECO_TABLE or TABLE."""
    if table.is_ontology:
        raise InputError(table.name, "this is an ontology, not annotations.")
    if is_mitab(table):
        raise InputError(table.name, "these are interactions in PSI-MITAB, not annotations.")
    return recognise(table) or (ECO_TABLE if is_eco_table(table) else GPI if gpi_version(table) else TABLE)


def is_plain_table(file: File) -> bool:
    """Whether the file's columns are the user's to choose."""
    return format_of(TextTable(file)) == TABLE


def read_annotations(
    files: Sequence[File], taxa: tuple[int, ...] = (), columns: tuple[str | int, ...] = ()
) -> Annotations:
    tables = [TextTable(file, limits.STREAMED_ROWS) for file in files]
    formats = [format_of(table) for table in tables]
    sources = tuple(
        _source(file, table, form) for file, table, form in zip(files, tables, formats, strict=True)
    )
    if all(form in (GPI, ECO_TABLE) for form in formats):
        raise InputError(
            files[0].name, f"{formats[0]} files hold no annotations; load one with its GPAD file."
        )
    if columns and TABLE not in formats:
        raise InputError(files[0].name, f"{sources[0].format} has fixed columns, which cannot be chosen.")
    into = Collector()

    def read(item: tuple[TextTable, Format | str]) -> None:
        table, form = item
        where = f"{table.name}: " if len(files) > 1 else ""
        rows_before = into.rows
        if isinstance(form, Format):
            read_associations(table, form, into, taxa, where)
            if into.rows == rows_before:
                raise InputError(table.name, f"no row is usable ({'; '.join(into.malformed_examples)}).")
        elif form == TABLE:
            read_term_table(table, into, columns, where)
        elif form == ECO_TABLE:
            into.eco_codes |= read_eco_table(table)
        if taxa and into.rows > rows_before and getattr(form, "taxon", None) is None:
            into.notes.append(f"{where}The file states no taxon, so all its rows were kept.")

    # Evidence must be known before the rows that use it, and database ids before the tables that add to them.
    order: dict[Format | str, int] = {ECO_TABLE: 0, TABLE: 2}
    items = sorted(zip(tables, formats, strict=True), key=lambda item: order.get(item[1], 1))
    progress.each(items, read)
    annotations = replace(into.finish(sources), taxon=taxa, columns=columns)
    for table in (table for table, form in items if form == GPI):
        annotations = _with_genes(annotations, *with_gpi(annotations.genes, table))
    return annotations


def read_id_maps(annotations: Annotations, files: Sequence[File]) -> Annotations:
    for file in files:
        table = TextTable(file)
        form, apply = (GPI, with_gpi) if gpi_version(table) else (ID_MAP, with_id_map)
        annotations = _with_genes(annotations, *apply(annotations.genes, table))
        annotations = replace(annotations, id_maps=(*annotations.id_maps, _source(file, table, form)))
    return annotations


def _with_genes(annotations: Annotations, genes: Genes, note: str) -> Annotations:
    return replace(annotations, genes=genes, notes=(*annotations.notes, note))


def _source(file: File, table: TextTable, form: Format | str) -> Source:
    name = form.name if isinstance(form, Format) else form
    return Source(file.name, checksum(file), name, annotation_release(table.opening))
