"""The annotation formats with fixed columns: GAF, GPAD and NCBI's gene2go."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gosim_core.errors import InputError
from gosim_core.io.cells import Cells
from gosim_core.io.collector import Collector
from gosim_core.io.evidence import ECO_ID
from gosim_core.io.tables import TextTable
from gosim_core.io.vocabulary import GO_ID
from gosim_core.model.annotations import EVIDENCE_CODES


@dataclass(frozen=True)
class Format:
    """Columns count from 0."""

    name: str
    width: int  # the columns that every complete row has
    gene: tuple[int, ...]
    identify: Callable[[str], list[str]]  # from those cells: database, id, and perhaps symbol and synonyms
    qualifier: int
    term: int
    evidence: int
    taxon: int | None = None
    partner_and_reference: tuple[int, int] | None = None


def split_prefix(identifier: str) -> list[str]:
    return identifier.split(":", 1) if ":" in identifier else ["", identifier]


def _cells(joined: str) -> list[str]:
    return joined.split("\t")


GAF = Format("GAF", 15, (0, 1, 2, 10), _cells, 3, 4, 6, taxon=12, partner_and_reference=(7, 5))
GPAD_1 = Format("GPAD 1", 10, (0, 1), _cells, 2, 3, 5, partner_and_reference=(6, 4))
GPAD_2 = Format("GPAD 2", 10, (0,), split_prefix, 1, 3, 5, partner_and_reference=(6, 4))
GENE2GO = Format("gene2go", 8, (1,), lambda cell: ["GeneID", cell.strip("-")], 4, 2, 3, taxon=0)


def recognise(table: TextTable) -> Format | None:
    """By the rows and not by the version line, which real files lack or get wrong."""
    formats = [_format_of(row + [""] * 8) for row in table.sample]
    best = max((GAF, GPAD_1, GPAD_2, GENE2GO), key=formats.count)
    declared = re.match(r"\W*!+ *(gaf|gpad?)-version", table.opening)
    if best in formats and (declared or 2 * formats.count(best) >= len(formats)):
        return best
    return GAF if declared and declared[1] == "gaf" else None


def _format_of(row: list[str]) -> Format | None:
    if GO_ID.fullmatch(row[4]) and row[6].upper() in EVIDENCE_CODES:
        return GAF
    if GO_ID.fullmatch(row[3]) and ECO_ID.fullmatch(row[5]):
        return GPAD_2 if row[1].upper() in ("", "NOT") else GPAD_1
    coded = row[3].upper() in (*EVIDENCE_CODES, "-")
    if row[0].isdigit() and row[1].isdigit() and GO_ID.fullmatch(row[2]) and coded:
        return GENE2GO
    return None


def is_negated(qualifier: str) -> bool:
    return "NOT" in re.split(r"[|\s,]+", qualifier.upper())


def read_associations(
    table: TextTable, form: Format, into: Collector, taxa: tuple[int, ...], where: str
) -> None:
    species = _Species(table.name, form, taxa)
    for block in table.blocks():
        _refuse_cut(table.name, block, form)
        short = block.widths <= max(form.term, form.evidence)
        into.reject(block.lines[short], f"too few columns for {form.name}", where)
        block = species.select(block.where(~short))
        term, code = block.coded([form.term], into.term), block.coded([form.evidence], into.code)
        into.reject(block.lines[term < 0], f"column {form.term + 1} is not a GO id", where)
        into.reject(
            block.lines[(term >= 0) & (code < 0)], f"column {form.evidence + 1} is not evidence", where
        )
        good = (term >= 0) & (code >= 0)
        block, term, code = block.where(good), term[good], code[good]
        gene = block.coded(form.gene, lambda cells: into.gene(*form.identify(cells)))
        into.reject(block.lines[gene < 0], "no gene id", where)
        negated = block.coded([form.qualifier], is_negated)
        into.add(table.name, *(values[gene >= 0] for values in (gene, term, code, negated)))
        if form.partner_and_reference:
            stated = np.where((gene >= 0) & (negated == 0), code, -1)
            into.add_interactions(block, gene, stated, form.partner_and_reference)
    into.notes += species.notes()


def _refuse_cut(file: str, block: Cells, form: Format) -> None:
    if block.unterminated and len(block) > 1 and block.lines[-1] == block.last_line:
        before, last = block.row(-2), block.row(-1)
        if len(last) < min(form.width, len(before)) and before[0][:3].startswith(last[0][:3]):
            raise InputError(
                file, f"the file is cut short: it stops in the middle of line {block.last_line}."
            )


class _Species:
    """The taxon filter of one file."""

    def __init__(self, file: str, form: Format, wanted: tuple[int, ...]) -> None:
        self._file, self._form, self._wanted = file, form, wanted
        self._seen: set[int] = set()
        self._kept = self._skipped = 0

    def select(self, block: Cells) -> Cells:
        if self._form.taxon is None:
            return block
        taxon = block.coded([self._form.taxon], _first_taxon)
        self._seen.update(np.unique(taxon[taxon > 0]).tolist())
        if not self._wanted:
            if self._form is GENE2GO and len(self._seen) > 1:
                raise InputError(self._file, f"it holds several species ({self._listed()}). Choose a taxon.")
            return block
        chosen = block.where(np.isin(taxon, self._wanted))
        self._kept += len(chosen)
        self._skipped += len(block) - len(chosen)
        return chosen

    def notes(self) -> list[str]:
        wanted = ", ".join(map(str, self._wanted))
        if self._skipped and not self._kept:
            raise InputError(self._file, f"no row is of taxon {wanted}. It has: {self._listed()}.")
        if self._skipped:
            return [f"{self._skipped:,} rows of taxa other than {wanted} were skipped."]
        if not self._wanted and len(self._seen) > 1:
            return [f"The annotations cover {len(self._seen):,} taxa ({self._listed()})."]
        return []

    def _listed(self) -> str:
        return ", ".join(map(str, sorted(self._seen)[:8])) + ", ..." * (len(self._seen) > 8)


def _first_taxon(cell: str) -> int:
    """A second taxon is the host or partner, not the gene's own."""
    found = re.search(r"\d{1,12}", cell)
    return int(found[0]) if found else 0
