"""Writing any relation to a file or a stream. DuckDB's COPY does the work, whichever engine holds the rows."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sqlminer.engines import Runner, connect
from sqlminer.errors import require
from sqlminer.options import Options
from sqlminer.results.output.files import check_target, refuse_if_read, whole_file

if TYPE_CHECKING:
    from sqlminer.results.relation import Relation

ENDINGS = (".csv", ".jsonl", ".parquet", ".xlsx", ".html")
#: The module that an ending needs, and the extra that brings it.
_LIBRARIES = {".xlsx": ("xlsxwriter", "excel"), ".html": ("plotly", "report")}
#: Text that a spreadsheet would run. A leading apostrophe is here too, so that dropping one always undoes the guard.
_FORMULA = r"^(\s*[-+=@]|['\t\r])"


def check(path: Path, source: object, options: Options, endings: Collection[str] = ENDINGS) -> None:
    """Raise what `write` would raise about this path, before there is any work to lose."""
    check_target(path, source, options, endings)
    if library := _LIBRARIES.get(path.suffix.lower()):
        require(*library)


def write(relation: Relation, path: str | os.PathLike[str], full_sql: bool, endings: Collection[str] = ENDINGS) -> None:
    path, run = Path(path), relation.run
    check(path, run.source, run.options, endings)
    for given in run.other_inputs:
        refuse_if_read(path, "the source", given)
    if run.runner.dialect.name == "duckdb":
        table = run.source if isinstance(run.source, str) else ""
        for role, given in run.runner.fetch(run.runner.dialect.render("export/files_in_use", source=table)):
            refuse_if_read(path, role, given)
    with whole_file(path) as draft:
        match path.suffix.lower():
            case ".xlsx":
                from sqlminer.results.output.workbook import write_workbook

                write_workbook(relation, draft, full_sql)
            case ".html":
                from sqlminer.results.output.report import render_page

                draft.write_text(render_page(relation, full_sql), encoding="utf-8")
            case ending:
                copy(relation, ending.removeprefix("."), draft)


def stream(relation: Relation, format: str, file: BinaryIO) -> None:
    with tempfile.TemporaryDirectory(prefix="sqlminer_") as folder:
        copy(relation, format, Path(folder, "rows"))
        with Path(folder, "rows").open("rb") as rows:
            shutil.copyfileobj(rows, file)
    file.flush()


def copy(relation: Relation, format: str, path: Path) -> None:
    """Write csv, jsonl, parquet, or sheet: Parquet in which each list is text."""
    with _in_duckdb(relation) as (runner, select):
        columns = runner.columns(select)
        headings = [re.sub(_FORMULA, r"'\1", column.name) if format == "csv" else column.name for column in columns]
        values = {"select": select, "columns": columns, "headings": headings, "formula": _FORMULA}
        runner.fetch(runner.dialect.render("export/copy", format=format, path=str(path), **values))


@contextmanager
def _in_duckdb(relation: Relation) -> Iterator[tuple[Runner, str]]:
    """A DuckDB, and the SELECT that gives the relation's rows there."""
    if relation.run.runner.dialect.name == "duckdb":
        yield relation.run.runner, relation.sql
        return
    with closing(Runner(connect(Options(db=":memory:")))) as runner:
        yield runner, f"FROM {runner.attach('rows', relation.to_arrow())}"
