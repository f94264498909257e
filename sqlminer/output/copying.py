"""Rows into a data file. DuckDB's COPY does the work, whichever engine holds them."""

import re
from contextlib import ExitStack, closing
from pathlib import Path

from sqlminer.backends import connect
from sqlminer.options import Options
from sqlminer.results.query import Query

#: Text that a spreadsheet would run. A leading apostrophe is here too, so that dropping one always undoes the guard.
_FORMULA = r"^(\s*[-+=@]|['\t\r])"


def copy(rows: Query, format: str, path: Path) -> None:
    """Write csv, jsonl, parquet, or sheet: Parquet in which each list is text."""
    runner, select = rows.run.runner, rows.sql
    with ExitStack() as stack:
        if not runner.dialect.is_local:
            runner = stack.enter_context(closing(connect(Options(db=":memory:"))))
            select = f"FROM {runner.attach('rows', rows.to_arrow())}"
        columns = runner.columns(select)
        headings = [re.sub(_FORMULA, r"'\1", column.name) if format == "csv" else column.name for column in columns]
        values = {"select": select, "columns": columns, "headings": headings, "formula": _FORMULA}
        runner.fetch("export/copy", format=format, path=str(path), **values)
