"""GPI files, which give the symbols, synonyms and cross-references that GPAD leaves out."""

import re

from gosim_core.io.associations import split_prefix
from gosim_core.io.collector import Collector
from gosim_core.io.tables import TextTable

_TAXON = re.compile(r"(ncbi)?taxon:\d+", re.IGNORECASE)


def gpi_version(table: TextTable) -> int:
    """1 or 2, by where the taxon stands; 0 for any other file."""
    row = table.sample[0] + [""] * 7
    return 1 if _TAXON.fullmatch(row[6]) else 2 if _TAXON.fullmatch(row[5]) else 0


def read_gpi(table: TextTable, into: Collector) -> None:
    version = gpi_version(table)
    described = 0
    for block in table.blocks():
        for cells in block.distinct(*((0, 1, 2, 4, 8) if version == 1 else (0, 1, 3, 9)))[1]:
            *identity, symbol, synonyms, references = cells.split("\t")
            gene = into.known_gene(*(identity if version == 1 else split_prefix(identity[0])))
            if gene >= 0:
                crossed = [name for name in references.split("|") if name]
                local = [name for _, name in map(split_prefix, crossed) if not name.isdigit()]
                into.describe(gene, symbol, "|".join(filter(None, [synonyms, *crossed, *local])))
                described += 1
    into.notes.append(f"{table.name} names {described:,} of the annotated genes.")
