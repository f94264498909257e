"""Telling a run that is still going, or a result that is still open, from one that was killed."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from weakref import WeakSet

from sqlminer.engines import Runner
from sqlminer.errors import SqlminerError
from sqlminer.results.stored.catalog import Entry
from sqlminer.results.stored.names import LEASE

#: Where nothing ends with a run's session, as on Spark or behind a pooler, the run is dead only when this old.
PATIENCE = timedelta(days=2)
#: Only one process can write to a DuckDB file, so this is all there is to know about its runs.
_in_this_process: WeakSet[Runner] = WeakSet()


def announce(runner: Runner) -> None:
    """Mark a run as live until its runner closes."""
    _in_this_process.add(runner)
    runner.at_close.callback(_in_this_process.discard, runner)
    if runner.schema and runner.engine.is_pooled():
        # The pooler may end the session, or lend it to others, while the run goes on.
        lease, owned = runner.table(LEASE, "stored/lease"), runner.owned
        runner.statements.clear()
        owned.remove(lease)
        runner.at_close.callback(_quietly, runner.command, runner.dialect.macro("drop", "table", lease))
    elif runner.dialect.name == "postgres" and runner.schema:
        runner.at_close.callback(_quietly, _lock, runner, "pg_advisory_unlock_shared", runner.prefix)
        _lock(runner, "pg_advisory_lock_shared", runner.prefix)


def is_live(runner: Runner, run_id: str, entries: list[Entry]) -> bool:
    if any(other.prefix.startswith(run_id) for other in _in_this_process):
        return True
    for lease in (entry for entry in entries if entry.name == f"{run_id}_{LEASE}"):
        return bool(runner.fetch(f"SELECT now() - taken_at AS age FROM {lease.sql}")[0].age < PATIENCE)
    if runner.dialect.name == "postgres":
        return not _lock(runner, "pg_try_advisory_xact_lock", run_id)
    if runner.dialect.name == "spark":
        return any(not entry.made_at or datetime.now() - entry.made_at < PATIENCE for entry in entries)
    return False


def _quietly(release: Callable[..., object], *arguments: object) -> None:
    with suppress(SqlminerError):  # the connection may be gone
        release(*arguments)


def _lock(runner: Runner, function: str, run_id: str) -> object:
    return runner.fetch(runner.dialect.render("stored/lock_run", function=function, run_id=run_id))[0].answer
