"""PSI-MITAB, the format of IntAct and other interaction databases."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gosim_core.io.cells import Cells
from gosim_core.io.tables import TextTable
from gosim_core.model.genes import ACCESSION

_NEGATIVE = 35  # the column that marks an interaction as refuted, from MITAB 2.6 on
_UNIPROT = rf"(?i)(?:^|\|)(?:uniprotkb|uniprot/swiss-prot):(?P<id>(?:{ACCESSION})(?:-\w+)?)(?:$|[|(])"
_GENE_NAME = r'(?:^|\|)[^:|]+:"?(?P<id>[^|("]+)"?\(gene name\)'
_FIRST = r"^(?P<id>[^|]*)"


def is_mitab(table: TextTable) -> bool:
    row = table.sample[0]
    return len(row) >= 15 and ":" in row[0] and any(re.search(r"MI:\d{4}", cell) for cell in row[6:13])


def mitab_pairs(block: Cells, positives_only: bool) -> list[pa.Array]:
    """Each interactor by its UniProt accession, or else its gene name, or else its first id."""
    if positives_only:
        block = block.where(np.asarray(pc.not_equal(pc.utf8_lower(block.column(_NEGATIVE)), "true")))
    sides = []
    for side in (0, 1):
        names = pc.binary_join_element_wise(*(block.column(side + step) for step in (0, 2, 4)), "|")
        found = (
            pc.struct_field(pc.extract_regex(names, form), "id") for form in (_UNIPROT, _GENE_NAME, _FIRST)
        )
        sides.append(pc.coalesce(*found))
    return sides
