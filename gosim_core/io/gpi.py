"""GPI files, which give the symbols, synonyms and cross-references that GPAD leaves out."""

import re
from dataclasses import replace

from gosim_core.io.associations import split_prefix
from gosim_core.io.tables import TextTable
from gosim_core.model.genes import Genes

_TAXON = re.compile(r"(ncbi)?taxon:\d+", re.IGNORECASE)


def gpi_version(table: TextTable) -> int:
    """1 or 2, by where the taxon stands; 0 for any other file."""
    row = table.sample[0] + [""] * 7
    return 1 if _TAXON.fullmatch(row[6]) else 2 if _TAXON.fullmatch(row[5]) else 0


def with_gpi(genes: Genes, table: TextTable) -> tuple[Genes, str]:
    """The genes with the names that the file gives them, and a note for the report."""
    columns = (0, 1, 2, 4, 8) if gpi_version(table) == 1 else (0, 1, 3, 9)
    symbols, synonyms, described = list(genes.symbols), list(genes.synonyms), set()
    for block in table.blocks():
        for cells in block.distinct(*columns)[1]:
            *identity, symbol, other_names, references = cells.split("\t")
            if len(found := genes.with_id(":".join(identity))) != 1 or found[0] in described:
                continue
            described.add(gene := found[0])
            local = [name for _, name in map(split_prefix, references.split("|")) if not name.isdigit()]
            symbols[gene] = symbols[gene] or symbol
            synonyms[gene] = "|".join(filter(None, [synonyms[gene], symbol, other_names, references, *local]))
    note = f"{table.name} names {len(described):,} of the {len(genes):,} annotated genes."
    return replace(genes, symbols=symbols, synonyms=synonyms), note
