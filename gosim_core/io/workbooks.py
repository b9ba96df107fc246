"""Spreadsheet files as tab-separated text."""

import re
from datetime import date
from typing import IO

from gosim_core.errors import InputError

OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_BREAKS = re.compile(r"[\t\r\n]")


def workbook_text(name: str, stream: IO[bytes]) -> str:
    """The first sheet that holds a table, or else the first that holds anything."""
    from python_calamine import CalamineError, CalamineWorkbook

    stream.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(stream)
        sheets = [book.get_sheet_by_name(sheet) for sheet in book.sheet_names]
        rows = max(sheets, key=lambda sheet: min(sheet.height, 2)).to_python()
    except (CalamineError, ValueError) as error:
        raise InputError(name, f"the workbook cannot be read ({error}).") from None
    return "".join("\t".join(map(_shown, row)) + "\n" for row in rows)


def _shown(value: object) -> str:
    if isinstance(value, date):
        return f"{value.day}-{value:%b}"  # as Excel shows a gene symbol that it took for a date
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return _BREAKS.sub(" ", str(value))
