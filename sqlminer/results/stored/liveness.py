"""Telling a run that is still going, or a result that is still open, from one that was killed."""

from contextlib import suppress
from datetime import datetime, timedelta
from weakref import WeakSet

from sqlminer.engines import Runner
from sqlminer.errors import SqlminerError
from sqlminer.results.stored.catalog import Entry

#: Spark has nothing that ends with a session and that others can see, so there a run is dead only when this old.
SPARK_PATIENCE = timedelta(days=2)
#: Only one process can write to a DuckDB file, so this is all there is to know about its runs.
_in_this_process: WeakSet[Runner] = WeakSet()


def announce(runner: Runner) -> None:
    """Mark a run as live until its runner closes."""
    _in_this_process.add(runner)
    runner.at_close.callback(_in_this_process.discard, runner)
    if runner.dialect.name == "postgres" and runner.schema:
        runner.at_close.callback(_release, runner)
        _lock(runner, "pg_advisory_lock_shared", runner.prefix)


def is_live(runner: Runner, run_id: str, entries: list[Entry]) -> bool:
    if any(other.prefix.startswith(run_id) for other in _in_this_process):
        return True
    if runner.dialect.name == "postgres":
        return not _lock(runner, "pg_try_advisory_xact_lock", run_id)
    if runner.dialect.name == "spark":
        return any(not entry.made_at or datetime.now() - entry.made_at < SPARK_PATIENCE for entry in entries)
    return False


def _release(runner: Runner) -> None:
    with suppress(SqlminerError):  # the connection may be gone, and the lock with it
        _lock(runner, "pg_advisory_unlock_shared", runner.prefix)


def _lock(runner: Runner, function: str, run_id: str) -> object:
    return runner.fetch(runner.dialect.render("stored/lock_run", function=function, run_id=run_id))[0].answer
