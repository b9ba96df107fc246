"""Tells annotation files apart by their content, and reads several into one set."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gosim_core import progress
from gosim_core.errors import InputError
from gosim_core.io import limits
from gosim_core.io.associations import Format, read_associations, recognise
from gosim_core.io.collector import Collector
from gosim_core.io.dates import annotation_release
from gosim_core.io.evidence import is_eco_table, read_eco_table
from gosim_core.io.gpi import gpi_version, read_gpi
from gosim_core.io.id_maps import with_id_map
from gosim_core.io.source import File, checksum
from gosim_core.io.tables import TextTable
from gosim_core.io.term_tables import read_term_table
from gosim_core.model.annotations import Annotations
from gosim_core.model.source import ECO_TABLE, GPI, ID_MAP, TABLE, Source


def format_of(table: TextTable) -> Format | str:
    """A format with fixed columns, or GPI, ECO_TABLE or TABLE."""
    if re.search(r"^\[Term\]", table.opening[:100_000], re.MULTILINE):
        raise InputError(table.name, "this is an ontology, not annotations.")
    return recognise(table) or (ECO_TABLE if is_eco_table(table) else GPI if gpi_version(table) else TABLE)


def read_annotations(
    files: Sequence[File], id_maps: Sequence[File], taxa: tuple[int, ...], columns: tuple[str | int, ...]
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
        elif form == GPI:
            read_gpi(table, into)
        else:
            into.eco_codes |= read_eco_table(table)
        if taxa and into.rows > rows_before and getattr(form, "taxon", None) is None:
            into.notes.append(f"{where}The file states no taxon, so all its rows were kept.")

    maps = [TextTable(file) for file in id_maps]
    map_formats = [GPI if gpi_version(table) else ID_MAP for table in maps]
    items = [*zip(tables, formats, strict=True), *((table, GPI) for table in maps if gpi_version(table))]
    # Evidence must be known before the rows that use it, and genes before the tables that add to them.
    order: dict[Format | str, int] = {ECO_TABLE: 0, TABLE: 2, GPI: 3}
    progress.each(sorted(items, key=lambda item: order.get(item[1], 1)), read)
    annotations = into.finish(sources)
    genes, notes = annotations.genes, list(annotations.notes)
    for table in maps:
        if not gpi_version(table):
            genes, count = with_id_map(genes, table)
            notes.append(f"{table.name} links {count:,} names to annotated genes.")
    map_sources = tuple(map(_source, id_maps, maps, map_formats))
    return replace(
        annotations, genes=genes, notes=tuple(notes), id_maps=map_sources, taxon=taxa, columns=columns
    )


def _source(file: File, table: TextTable, form: Format | str) -> Source:
    name = form.name if isinstance(form, Format) else form
    return Source(file.name, checksum(file), name, annotation_release(table.opening))
