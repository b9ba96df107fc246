"""Excel workbooks as tab-separated text."""

import io
import re
from datetime import date
from typing import IO
from zipfile import ZipFile

from gosim_core.errors import InputError
from gosim_core.io import limits

WORKBOOK_MEMBER = "xl/workbook.xml"
_BREAKS = re.compile(r"[\t\r\n]")


def workbook_text(name: str, archive: ZipFile, stream: IO[bytes]) -> IO[bytes]:
    """The first sheet that holds a table, or else the first that holds anything."""
    from python_calamine import CalamineError, CalamineWorkbook

    _check_extent(name, archive)
    stream.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(stream)
        sheets = (book.get_sheet_by_name(sheet, load_merged_cells=False) for sheet in book.sheet_names)
        rows = max(sheets, key=lambda sheet: min(sheet.height, 2)).to_python(skip_empty_area=True)
    except (CalamineError, ValueError) as error:
        raise InputError(name, f"the workbook cannot be read ({error}).") from None
    return io.BytesIO("".join("\t".join(map(_shown, row)) + "\n" for row in rows).encode())


def _check_extent(name: str, archive: ZipFile) -> None:
    """A sheet is read as a full rectangle, so one stray cell in a far corner would exhaust the memory."""
    for member in archive.namelist():
        sheet = archive.read(member) if member.endswith(".xml") else b""
        letters = set(re.findall(rb' r="([A-Z]+)\d+"[^/>]*>', sheet))
        width = max(
            (sum((c - 64) * 26**place for place, c in enumerate(text[::-1])) for text in letters), default=0
        )
        height = max(map(int, re.findall(rb' r="[A-Z]+(\d{1,18})"[^/>]*>', sheet)), default=0)
        if width * height > limits.SHEET_CELLS:
            raise InputError(name, f"a sheet spans more than {limits.SHEET_CELLS:,} cells, the limit.")


def _shown(value: object) -> str:
    if isinstance(value, date):
        return f"{value.day}-{value:%b}"  # as Excel shows a gene symbol that it took for a date
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return _BREAKS.sub(" ", str(value))
