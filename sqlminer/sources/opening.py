"""Telling what kind of thing a source is, and opening it."""

import os
import re

from sqlminer.errors import DatabaseError, DataError, UsageError, require_unicode
from sqlminer.sources import frames
from sqlminer.sources.formats import files
from sqlminer.sources.source import Reading, Source
from sqlminer.sql import user_sql

_QUERY = re.compile(r"\s*(\(|--|/\*|(select|with|from|values)[\s(*])", re.IGNORECASE)


def open_source(source: object, reading: Reading) -> Source:
    if isinstance(source, str):
        require_unicode(source)
    if isinstance(source, str) and _QUERY.match(source) and not os.path.isfile(source):
        reading.refuse(files.FILE_OPTIONS, "it is for files, and the source is a SELECT")
        return _open_select("the query", f"(\n{user_sql.select(source, reading.script.dialect)}\n) AS source", reading)
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_file_name(source, reading)):
        return files.open_files(os.fspath(source), reading)
    reading.refuse(files.FILE_OPTIONS, "it is for files, and the source is not one")
    return _open_table(source, reading) if isinstance(source, str) else frames.open_frame(source, reading)


def _is_file_name(text: str, reading: Reading) -> bool:
    if not text.strip():
        raise UsageError("The source is empty. Give a file, a table or a SELECT.")
    if text.endswith(('"', "`")):
        return False
    if text == "-" or re.search(r"[/\\*]", text) or files.has_known_extension(text):
        return True
    if not reading.script.live or reading.script.dialect.name != "duckdb":
        return False
    if reading.options.db is None and not os.environ.get("SQLMINER_DB"):
        return True
    return os.path.isfile(text)


def _open_table(name: str, reading: Reading) -> Source:
    script = reading.script
    try:
        source = _open_select(name, user_sql.table_name(name, script.dialect), reading)
    except DatabaseError as error:
        raise DataError(f"Cannot read the table {name}: {error}\nCheck the name, and `db`.") from error
    if script.live and script.dialect.name == "duckdb":
        kinds = script.rows("sources/table_kinds", name=user_sql.name_parts(name, script.dialect)[-1])
        source.stable = {row.kind for row in kinds} == {"table"}
    return source


def _open_select(name: str, sql: str, reading: Reading) -> Source:
    script = reading.script
    columns = script.columns(f"SELECT * FROM {sql}") if script.live else None
    return Source(name, sql, script.dialect, columns, is_in_database=True)
