"""Build the bundled example from official release files.

    python data/build_example.py go.obo goa_human.gaf.gz

Every term, gene and annotation stays, so scores equal those from the full files. What goes is text that gosim
does not read, and rows that only repeat another.
"""

import gzip
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import typer

from gosim_core.io.example import EXAMPLE_ANNOTATIONS, EXAMPLE_ONTOLOGY
from gosim_core.io.text import text_blocks
from gosim_core.model.ontology import RELATIONS

_KEPT_TAGS = re.compile(
    r"\[|$|(format-version|data-version|ontology|id|name|namespace|alt_id|is_a|is_obsolete|replaced_by):"
    rf"|relationship: ({'|'.join(RELATIONS)}) "
)
_NOTICE = "Trimmed for gosim. The original is by the Gene Ontology Consortium, under CC BY 4.0."
_WITH_FROM, _FULL_NAME, _EXTENSIONS = 7, 9, 15


def lines_of(path: Path) -> Iterator[str]:
    for block in text_blocks(path):
        yield from block.removesuffix("\n").split("\n")


def trimmed_ontology(lines: Iterable[str]) -> Iterator[str]:
    for line in filter(_KEPT_TAGS.match, lines):
        yield line if line.startswith("name:") else line.partition(" ! ")[0]
        if line.startswith("data-version:"):
            yield f"remark: {_NOTICE}"


def trimmed_annotations(lines: Iterable[str]) -> Iterator[str]:
    """The first row of each gene, qualifier, term and evidence code, and every row that names a partner."""
    seen = set()
    for line in lines:
        if line.startswith("!"):
            if re.match(r"!(gaf-version|generated|date-generated)", line, re.IGNORECASE):
                yield line + f"\n!{_NOTICE}" * line.startswith("!gaf-version")
            continue
        row = line.split("\t")
        interaction = row[6] == "IPI"
        key = (row[1], row[3], row[4], row[6], *((row[5], row[_WITH_FROM]) if interaction else ()))
        if key not in seen:
            seen.add(key)
            row[_WITH_FROM] *= interaction
            row[_FULL_NAME] = ""
            row[_EXTENSIONS:] = ["", ""]
            yield "\t".join(row)


def main(ontology: Path, annotations: Path) -> None:
    for target, lines in (
        (EXAMPLE_ONTOLOGY, trimmed_ontology(lines_of(ontology))),
        (EXAMPLE_ANNOTATIONS, trimmed_annotations(lines_of(annotations))),
    ):
        # Without a time stamp, the same release always gives the same bytes.
        target.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))


if __name__ == "__main__":
    typer.run(main)
