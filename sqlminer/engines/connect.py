"""From whatever `db` is to an engine. A driver is imported only when its engine is wanted."""

import os
import re
import sys
from typing import Any

from sqlminer.engines.base import Engine
from sqlminer.errors import UsageError, require, require_unicode
from sqlminer.options import Options

_CHOICES = (
    "Give a DuckDB file or connection, a postgresql:// URL or psycopg connection, or a Spark session. "
    "For Snowflake and BigQuery, `compile` writes a script."
)


def connect(options: Options, source: object = None, writing: bool = False) -> Engine:
    """`writing` says that something is to be stored or dropped; otherwise a DuckDB file is opened read-only."""
    db: Any = options.db
    if _is_a(source, "pyspark.sql", "DataFrame"):
        session = source.sparkSession  # type: ignore[attr-defined]
        if db is not None and db is not session:
            raise UsageError("A Spark DataFrame is mined in its own session. Leave out `db`.")
        db = session
    if db is None:
        db = os.environ.get("SQLMINER_DB") or ":memory:"

    if isinstance(db, os.PathLike) or (isinstance(db, str) and not _is_address(db)):
        from sqlminer.engines.duckdb import DuckDB

        writing = writing or bool(options.into or options.work_schema)
        return DuckDB.open(
            require_unicode(os.fspath(db)), writing=writing, memory_limit=options.memory_limit, threads=options.threads
        )
    if options.memory_limit or options.threads:
        raise UsageError(
            "`memory_limit` and `threads` are for a DuckDB that sqlminer opens. Set them on the database itself."
        )
    return _open_address(db) if isinstance(db, str) else _borrow(db)


def _is_address(db: str) -> bool:
    """Whether this is no file name. An address may hold a password, so no message may repeat it."""
    has_settings = re.match(r"\s*\w[\w ]*=", db) and not os.path.exists(db) and not db.endswith((".duckdb", ".db"))
    return "://" in db or bool(has_settings or re.search(r"(password|pwd|token)\s*=", db, re.IGNORECASE))


def _open_address(address: str) -> Engine:
    # SQLAlchemy's URLs name a driver after a plus sign.
    scheme = re.match(r"postgres(ql)?(\+\w+)?://", address)
    if scheme or re.match(r"\s*[a-z_]+\s*=[^;]*$|\s*(host|dbname|user|service|port)\s*=", address):
        require("psycopg", "postgres")
        from sqlminer.engines.postgres import Postgres

        return Postgres.open("postgresql://" + address[scheme.end() :] if scheme else address)
    raise UsageError(f"`db` is not an address that sqlminer can open. {_CHOICES}")


def _borrow(db: Any) -> Engine:
    if _is_a(db, "duckdb", "DuckDBPyConnection"):
        from sqlminer.engines.duckdb import DuckDB

        return DuckDB(db)
    if _is_a(db, "psycopg", "Connection"):
        from sqlminer.engines.postgres import Postgres

        return Postgres(db)
    if _is_a(db, "pyspark.sql.connect.session", "SparkSession"):
        raise UsageError(
            "sqlminer needs a classic Spark session, and this one uses Spark Connect. "
            'Run the script that `compile` writes for `dialect="spark"` instead.'
        )
    if _is_a(db, "pyspark.sql", "SparkSession"):
        from sqlminer.engines.spark import Spark

        return Spark(db)
    raise UsageError(f"`db` cannot be a {type(db).__module__}.{type(db).__name__}. {_CHOICES}")


def _is_a(value: object, module: str, name: str) -> bool:
    """isinstance, without importing a driver that the user has not."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))
