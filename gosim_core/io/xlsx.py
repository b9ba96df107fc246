"""Excel output, in which text always stays text."""

import json
from collections.abc import Iterable
from typing import IO, Any

import numpy as np
import pandas as pd

from gosim_core.errors import GosimError

_ROWS, _COLUMNS = 1_048_575, 16_384  # Excel's own limits, less the header


def check_sheet_size(rows: int, columns: int) -> None:
    if rows > _ROWS or columns > _COLUMNS:
        raise GosimError(
            f"An Excel sheet holds at most {_ROWS:,} rows and {_COLUMNS:,} columns. Use TSV or Parquet."
        )


def write_xlsx(
    frames: Iterable[pd.DataFrame], stream: IO[bytes], record: dict[str, Any] | None = None
) -> None:
    """The table on one sheet and, if given, the record of how it was made on another."""
    from xlsxwriter import Workbook

    with Workbook(stream, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("Results")
        sheet.freeze_panes(1, 0)
        row = 0
        for frame in frames:
            check_sheet_size(row + len(frame), frame.shape[1])
            if not row:
                sheet.set_column(0, max(frame.shape[1] - 1, 0), 14)
                _write_row(sheet, 0, map(str, frame.columns))
            for values in frame.astype(object).where(frame.notna(), None).to_numpy().tolist():
                row += 1
                _write_row(sheet, row, values)
        if record:
            about = book.add_worksheet("About")
            for row, (key, value) in enumerate(record.items()):
                _write_row(
                    about, row, [key, value if isinstance(value, str) else json.dumps(value, default=str)]
                )


def _write_row(sheet: Any, row: int, values: Iterable[Any]) -> None:
    for column, value in enumerate(values):
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value)
        elif isinstance(value, int | float | np.number) and np.isfinite(float(value)):
            sheet.write_number(row, column, value)
        elif value is not None and value != "":
            sheet.write_string(row, column, str(value))
