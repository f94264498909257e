"""The rows of a workbook's sheets. XlsxWriter takes ten microseconds a cell, so DuckDB writes their XML."""

import re
import shutil
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlminer.backends import Runner

#: The row under the headings, which XlsxWriter leaves blank but for each column's style.
_MODEL_ROW = re.compile(r'(<row r="2".*?</row>)')


@dataclass(frozen=True)
class SheetRows:
    #: What follows FROM. It has the column sqlminer_row, the row's number in the sheet.
    sql: str
    names: Sequence[str]
    total: int


def fill(runner: Runner, frame: Path, sheets: Mapping[int, SheetRows], path: Path) -> None:
    """Write the workbook `frame` again, with rows in these sheets, by their number from 1."""
    by_part = {f"xl/worksheets/sheet{number}.xml": rows for number, rows in sheets.items()}
    scratch = frame.with_name("rows")
    with zipfile.ZipFile(frame) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for part in old.namelist():
            if not (rows := by_part.get(part)):
                new.writestr(part, old.read(part))
                continue
            above, model, below = _MODEL_ROW.split(old.read(part).decode())
            columns = {column.name: column for column in runner.columns(f"SELECT * FROM {rows.sql}")}
            styles = re.findall(r'<c r="([A-Z]+)2" s="(\d+)"', model)
            cells = [(columns[name], *style) for name, style in zip(rows.names, styles, strict=True)]
            runner.fetch("export/sheet_rows", rows=rows.sql, cells=cells, path=str(scratch))
            is_huge = scratch.stat().st_size > zipfile.ZIP64_LIMIT * 0.9
            with new.open(part, "w", force_zip64=is_huge) as target, scratch.open("rb") as xml:
                target.write(re.sub(r'(<dimension ref="A1:[A-Z]+)2', rf"\g<1>{rows.total + 1}", above).encode())
                shutil.copyfileobj(xml, target, 1 << 20)
                target.write(below.encode())
