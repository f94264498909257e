"""From whatever `db` is to an engine. A driver is imported only when its engine is wanted."""

import os

from sqlminer.engines.base import Engine
from sqlminer.errors import UsageError
from sqlminer.options import Options


def connect(options: Options, source: object = None, writing: bool = False) -> Engine:
    """`writing` says that something is to be stored or dropped; otherwise a DuckDB file is opened read-only."""
    from sqlminer.engines.duckdb import DuckDB

    db = options.db if options.db is not None else os.environ.get("SQLMINER_DB") or ":memory:"
    if isinstance(db, str | os.PathLike):
        writing = writing or bool(options.into or options.work_schema)
        return DuckDB.open(os.fspath(db), writing=writing, memory_limit=options.memory_limit, threads=options.threads)
    if options.memory_limit or options.threads:
        raise UsageError("`memory_limit` and `threads` are for a DuckDB that sqlminer opens. Set them on your own.")
    return DuckDB(db)
