"""The front door."""

import inspect
import os
import time
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlminer import mining, sources
from sqlminer.engines import Listener, Runner, connect
from sqlminer.errors import DataError
from sqlminer.options import Options
from sqlminer.results import Result, Run
from sqlminer.results.compiled import compile_script
from sqlminer.results.dbt import write_models
from sqlminer.sql import user_sql
from sqlminer.summary import Summary

Keywords = ParamSpec("Keywords")
Answer = TypeVar("Answer")


def _with_keywords_of(
    declaration: Callable[Keywords, Options],
) -> Callable[[Callable[[Any, Options], Answer]], Callable[Concatenate[Any, Keywords], Answer]]:
    """Give a function of (source, options) each option as a keyword, where editors and help() can see it."""

    def decorate(function: Callable[[Any, Options], Answer]) -> Callable[Concatenate[Any, Keywords], Answer]:
        @wraps(function)
        def with_keywords(source: Any, **keywords: Any) -> Answer:
            return function(source, Options.from_keywords(keywords))

        signature = inspect.signature(function)
        keywords = [
            inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=option.default)
            for option in Options.declared()
        ]
        with_keywords.__signature__ = signature.replace(parameters=[signature.parameters["source"], *keywords])  # type: ignore[attr-defined]
        with_keywords.__doc__ = f"{inspect.getdoc(function)}\n\n" + "\n".join(
            f"{option.name}: {option.help}" for option in Options.declared()
        )
        return with_keywords  # type: ignore[return-value]

    return decorate


@_with_keywords_of(Options)
def mine(source: Any, options: Options) -> Result:
    """Find the frequent itemsets and association rules of a source.

    The source is a file or glob, a SELECT, a table or view of `db`, a data frame, or an iterable of baskets.
    """
    return mine_with(source, options)


def mine_with(source: Any, options: Options, listener: Listener | None = None) -> Result:
    """`mine`, for a caller that has the options ready and may want to hear of each statement."""
    started = time.perf_counter()
    engine = connect(options, source)
    runner = Runner(engine, listener=listener)
    try:
        with runner.working():
            runner.schema = options.work_schema and user_sql.table_name(options.work_schema, runner.dialect)
            summary = Summary(engine=runner.dialect.title)
            lines = sources.read_lines(source, options, runner, summary)
            lattice = mining.mine_lattice(runner, lines, options, summary)
            runner.drop_all_but(list(lattice.tables.values()))
            views = mining.create_views(runner, lattice, options)
            summary.seconds = time.perf_counter() - started
            result = Result(Run(runner, source, options, summary, str(runner), lattice, views))
            if options.fail_if_empty and not len(result.view().unordered().limit(1)):
                raise DataError(f"Nothing was found, and `fail_if_empty` is set. {' '.join(result.summary.notes[-1:])}")
    except BaseException:
        runner.close()
        raise
    runner.listener = None
    return result


def compile(source: str, *, dialect: str = "duckdb", **options: Any) -> str:
    """The SQL of a whole run on a table, a view or a SELECT, written without connecting.

    It takes the options of `mine` and infers nothing, so it needs the columns, a threshold and `max_length`.
    The dialect is duckdb, postgres, spark, snowflake or bigquery.
    """
    return compile_script(source, Options.from_keywords(options), dialect)


def compile_dbt(source: str, folder: str | os.PathLike[str], *, dialect: str = "duckdb", **options: Any) -> list[Path]:
    """Like `compile`, as models and tests in a dbt project. The source may also be ref(...) or source(...)."""
    return write_models(source, Options.from_keywords(options), dialect, Path(folder))
