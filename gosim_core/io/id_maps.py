"""Tables that bridge the user's ids and the annotations' ids: two columns, or STRING's aliases."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gosim_core.errors import InputError
from gosim_core.io.tables import TextTable
from gosim_core.model.genes import NO_MATCH, Genes

_STRING_ID = re.compile(r"\d+\.\S+")


def with_id_map(genes: Genes, table: TextTable) -> tuple[Genes, str]:
    """The genes, also known by the names that the table links to them, and a note for the report.

    A name takes the genes of its best link: one to an id beats one to a symbol, which beats one to a synonym.
    """
    if len(table.names) < 2:
        raise InputError(table.name, "an id map needs two columns, one for each kind of id.")
    best: dict[str, int] = {}
    linked: dict[str, set[int]] = defaultdict(set)
    for name, target in _links(genes, table):
        level, found = genes.match(target)
        if name and level < best.get(name, NO_MATCH) and level < genes.match(name)[0]:
            best[name] = level
            linked[name] = set()
        if level == best.get(name):
            linked[name].update(found)
    if not linked:
        raise InputError(table.name, f"no row links a new name to an annotated gene. {genes.id_advice}")
    mapped = [[names] if names else [] for names in genes.mapped or [""] * len(genes)]
    for name, found_genes in linked.items():
        for gene in found_genes:
            mapped[gene].append(name)
    note = f"{table.name} links {len(linked):,} names to annotated genes."
    return replace(genes, mapped=["\t".join(names) for names in mapped]), note


def _links(genes: Genes, table: TextTable) -> Iterator[tuple[str, str]]:
    from_string = len(table.names) == 3 and all(map(_STRING_ID.fullmatch, table.values(0)))
    known = pa.array(list(genes.exact_names), pa.string())
    for block in table.blocks():
        if from_string:  # millions of aliases, of which few are names in the annotations
            block = block.where(np.asarray(pc.is_in(block.column(1), known)))
            for cells in block.distinct(0, 1)[1]:
                protein, alias = cells.split("\t")
                yield from ((protein, alias), (protein.partition(".")[2], alias))
        else:
            for cells in block.distinct(0, 1)[1]:
                for names, targets in permutations(re.split(r" *[;|] *", cell) for cell in cells.split("\t")):
                    yield from ((name, target) for name in names for target in targets)
