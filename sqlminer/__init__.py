"""Frequent itemsets and association rules, mined in SQL inside the database that holds the data."""

TYPE_CHECKING = False  # nothing is imported yet, so that the command hears Ctrl-C from its first moment
if TYPE_CHECKING:
    from sqlminer.api import compile, compile_dbt, drop, drop_orphans, list_results, load, mine, profile
    from sqlminer.errors import DatabaseError, DataError, GuardError, SqlminerError, UsageError
    from sqlminer.result import Relation, Result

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
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module 'sqlminer' has no attribute {name!r}")
    module = "errors" if name.endswith("Error") else "result" if name in ("Relation", "Result") else "api"
    return getattr(import_module(f"sqlminer.{module}"), name)


def __dir__() -> list[str]:
    return __all__
