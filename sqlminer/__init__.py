"""Frequent itemsets and association rules, mined in SQL inside the database that holds the data."""

from importlib import import_module
from typing import TYPE_CHECKING

from sqlminer.errors import DatabaseError, DataError, GuardError, SqlminerError, UsageError

if TYPE_CHECKING:
    from sqlminer.api import compile, compile_dbt, drop, drop_orphans, list_results, load, mine, profile
    from sqlminer.results import Relation, Result

__all__ = [
    "DataError",
    "DatabaseError",
    "GuardError",
    "Relation",
    "Result",
    "SqlminerError",
    "UsageError",
    "compile",
    "compile_dbt",
    "drop",
    "drop_orphans",
    "list_results",
    "load",
    "mine",
    "profile",
]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `sqlminer --help` starts quickly.
    if name not in __all__:
        raise AttributeError(f"module 'sqlminer' has no attribute {name!r}")
    return getattr(import_module("sqlminer.results" if name in ("Relation", "Result") else "sqlminer.api"), name)


def __dir__() -> list[str]:
    return __all__
