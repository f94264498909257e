"""Listing and dropping stored results, and what killed runs left."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime

from sqlminer.engines import Runner
from sqlminer.errors import DatabaseError, DataError, did_you_mean
from sqlminer.options import Options
from sqlminer.results.stored.catalog import Catalog, Entry
from sqlminer.results.stored.liveness import is_live
from sqlminer.results.stored.names import MANIFEST, ResultName, Schema
from sqlminer.results.stored.statements import StoringScript

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class StoredResult:
    """All but the name is None for a result that this role may not read."""

    name: str
    stored_at: datetime | None = None
    baskets: int | None = None
    source: str | None = None
    format_version: int | None = None


@contextmanager
def changing(runner: Runner, name: ResultName) -> Iterator[Catalog]:
    """Surrounds a change to a result: one at a time, and in one transaction where the engine has them."""
    # PostgreSQL has a lock of its own, and is in a transaction already.
    with nullcontext() if runner.dialect.name == "postgres" else _one_at_a_time, runner.snapshot():
        script = StoringScript(name, runner.prefix, Options())
        script.lock_name()
        script.run_on(runner)
        yield Catalog(runner, name.schema)


def list_results(runner: Runner) -> list[StoredResult]:
    results = []
    for name, entry in sorted(_manifests(runner).items()):
        rows = runner.fetch(runner.dialect.render("stored/listed", manifest=entry.sql)) if entry.is_readable else []
        results.append(StoredResult(name, *(rows[0] if rows else ())))
    return results


def no_such_result(runner: Runner, name: ResultName) -> DataError:
    known = list(_manifests(runner))
    others = f" There {'is' if len(known) == 1 else 'are'}: {', '.join(sorted(known)[:10])}."
    advice = (did_you_mean(str(name), known) or others) if known else " This database holds none. Check `db`."
    return DataError(f"There is no stored result {name}.{advice}")


def drop_result(runner: Runner, name: ResultName) -> None:
    with changing(runner, name) as catalog:
        if not (shown := catalog.runs_shown(name)):
            raise no_such_result(runner, name)
        for view in reversed(shown):
            drop_view(runner, name, view, f"{name} cannot be dropped")
        sweep(runner, name.schema, shown.values())


def drop_view(runner: Runner, name: ResultName, view: str, failure: str) -> None:
    try:
        runner.command(runner.dialect.macro("drop", "view", name.view(view)))
    except DatabaseError as error:
        # PostgreSQL's dependent_objects_still_exist. Its detail names them.
        if getattr(error.__cause__, "sqlstate", None) != "2BP01":
            raise
        users = "; ".join(error.__cause__.diag.message_detail.splitlines())  # type: ignore[union-attr]
        raise DataError(f"{failure}: {users}. Nothing was changed. Drop what depends on it first.") from error


def sweep(runner: Runner, schema: Schema, run_ids: Iterable[str]) -> None:
    """Drop the stored parts of these runs, unless some view still rests on them."""
    if wanted := set(run_ids):
        catalog = Catalog(runner, schema)
        unused = wanted - catalog.runs_in_use()
        _drop(runner, [e for e in catalog.made_by_runs() if e.is_here and e.run_id in unused and "_stored_" in e.name])


def drop_orphans(runner: Runner) -> list[str]:
    here = Schema(runner.dialect)
    by_run: dict[str, list[Entry]] = {}
    for entry in Catalog(runner, here, everywhere=True).made_by_runs():
        if entry.run_id and entry.is_ours_to_drop:
            by_run.setdefault(entry.run_id, []).append(entry)
    dead = [run_id for run_id, entries in by_run.items() if not is_live(runner, run_id, entries)]
    # A second look, because a run may have stored its result and ended since the first.
    in_use = Catalog(runner, here, everywhere=True).runs_in_use() if dead else set()
    orphans = [entry for run_id in dead if run_id not in in_use for entry in by_run[run_id]]
    _drop(runner, orphans)
    return sorted(_display_name(entry, entry.name) for entry in orphans)


def _drop(runner: Runner, entries: list[Entry]) -> None:
    for kind in ("view", "table"):
        names = [entry.sql for entry in entries if entry.kind == kind]
        # Named together, PostgreSQL's views may rest on each other.
        for name in [", ".join(names)] if names and runner.dialect.name == "postgres" else names:
            runner.command(runner.dialect.macro("drop", kind, name))


def _manifests(runner: Runner) -> dict[str, Entry]:
    ending = f"_{MANIFEST}"
    return {
        _display_name(entry, entry.name.removesuffix(ending)): entry
        for entry in Catalog(runner, Schema(runner.dialect), everywhere=True).entries
        if entry.name.endswith(ending) and entry.run_shown(MANIFEST)
    }


def _display_name(entry: Entry, name: str) -> str:
    """As the user would have to write it."""
    return str(ResultName(Schema(entry.schema.dialect, () if entry.is_here else entry.schema.parts[-1:]), name))
