"""Storing a live run's result, so that readers see the earlier result or the new one, and nothing between."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlminer.engines import Runner
from sqlminer.errors import DatabaseError, DataError, SqlminerError, UsageError
from sqlminer.options import Options
from sqlminer.results.audit.fingerprint import read_fingerprint
from sqlminer.results.run import Run, Stored
from sqlminer.results.stored import postgres
from sqlminer.results.stored.catalog import Catalog
from sqlminer.results.stored.housekeeping import changing, drop_view, sweep
from sqlminer.results.stored.loading import stored_contents
from sqlminer.results.stored.manifest import write_summary
from sqlminer.results.stored.names import MANIFEST, ResultName, public_part, public_views
from sqlminer.results.stored.statements import TRANSACTIONAL, StoringScript
from sqlminer.sql import Row, Statement, Table

_NOT_WRITABLE = {
    "duckdb": "the database is open read-only. Close this process's other results and connections on it first.",
    "postgres": "this role may not create tables in that schema. Grant it CREATE, or give `into` another schema.",
}


def check_name(runner: Runner, options: Options) -> ResultName:
    """Refuse a name that could not be stored under, before any time goes into mining."""
    name = ResultName.parse(options.into or "", runner.dialect)
    if runner.dialect.name != "spark":  # there, listing a schema that is absent is an error already
        places = runner.fetch(runner.dialect.render(f"stored/writable/{runner.dialect.name}", schema=name.schema))
        if not places:
            raise DataError(f"Cannot store {name}: there is no such schema. Create it, or give `into` another.")
        if not places[0].is_writable:
            cause = _NOT_WRITABLE[runner.dialect.name]
            raise DataError(f"Cannot store {name}: {cause}")
        if not places[0].is_lasting and not runner.engine.is_borrowed:
            raise UsageError("`into` needs a database that outlasts the run. Give `db`, such as a new DuckDB file.")
    _refuse_if_taken(Catalog(runner, name.schema), name, options)
    return name


def store(run: Run, name: ResultName, fingerprint: Table, mined: list[Statement]) -> None:
    """Move a run from its work tables to stored ones. `mined` are the statements that made the work tables."""
    runner, views = run.runner, public_views(run.options)
    stored = Stored(name, runner.prefix, read_fingerprint(runner, fingerprint))
    with changing(runner, name) as catalog:
        _refuse_if_taken(catalog, name, run.options)
        earlier = catalog.runs_shown(name)
        try:
            contents = _write_and_switch(run, name, fingerprint, mined, earlier)
        except BaseException:
            if runner.dialect.name not in TRANSACTIONAL:
                _switch_back(run, name, earlier)
            raise
        with _tidying(run, can_fail=runner.dialect.name in TRANSACTIONAL):
            for view in earlier.keys() - views:
                drop_view(runner, name, view, f"The new {name} has no {view}")
            sweep(runner, name.schema, earlier.values())
    # PostgreSQL commits only when the whole run ends.
    with _tidying(run, can_fail=runner.dialect.name == "postgres"):
        runner.drop_all_but([])
    run.lattice, run.views = stored_contents(name, runner.prefix, contents, views)
    run.stored = stored
    if runner.engine.is_uncommitted:
        run.summary.notes.append(
            f"{name} is not yet committed: it was stored inside your open transaction. Commit to keep it."
        )


@contextmanager
def _tidying(run: Run, can_fail: bool) -> Iterator[None]:
    """Once the new result is there for good, an error must not say that the run failed."""
    try:
        yield
    except DatabaseError as error:
        if can_fail:
            raise
        run.summary.notes.append(f"The result is stored, but some tables that it does not need are left: {error}")


def _refuse_if_taken(catalog: Catalog, name: ResultName, options: Options) -> None:
    catalog.refuse_others(name, public_views(options))
    if not options.replace and catalog.runs_shown(name):
        raise DataError(f"There is a stored result {name} already. Add `replace=True`, or give `into` another name.")


def _write_and_switch(
    run: Run, name: ResultName, fingerprint: Table, mined: list[Statement], earlier: dict[str, str]
) -> str:
    runner, options = run.runner, run.options
    script = StoringScript(name, runner.prefix, options)
    script.lock_name()
    described = script.keep(run.source, run.lattice)
    script.run_on(runner)
    columns, remade = _make_way(run, name, earlier) if runner.dialect.name == "postgres" else ({}, {})

    # The manifest holds the script, so the script's last statements are written down before they run.
    script.manifest(fingerprint, **described)
    script.switch(columns)
    run.script = script.whole_script(mined, [table for table in runner.owned if table.kind == "table"])
    ending = StoringScript(name, runner.prefix, options)
    ending.manifest(fingerprint, write_summary(run.summary), run.script, **described)
    ending.switch(columns)
    ending.run_on(runner)

    for view, grants in remade.items():
        postgres.grant(runner, grants, name.view(view))
    if runner.dialect.name == "postgres" and MANIFEST in earlier:
        for part, table in script.parts.items():
            postgres.grant(runner, postgres.grants_on(runner, name.schema.part(earlier[MANIFEST], part)), table)
    return str(described["contents"])


def _make_way(run: Run, name: ResultName, earlier: dict[str, str]) -> tuple[dict[str, list[str]], dict[str, list[Row]]]:
    """The column order of each view that can be replaced, and the grants of each that had to be dropped."""
    runner, columns, remade = run.runner, {}, {}
    for view in public_views(run.options):
        if view in earlier and view != MANIFEST:
            new = name.schema.part(runner.prefix, public_part(view))
            order = postgres.column_order(runner, name.view(view), new, run.lattice.segment_names)
            if order is None:
                remade[view] = postgres.grants_on(runner, name.view(view))
                drop_view(runner, name, view, f"{name.view_name(view)} would lose or change a column")
            else:
                columns[view] = order
    return columns, remade


def _switch_back(run: Run, name: ResultName, earlier: dict[str, str]) -> None:
    """Undo by hand, on an engine with no transactions. The first error is the one to report."""
    runner, runner.listener = run.runner, None
    with suppress(SqlminerError):
        for view, run_id in reversed(Catalog(runner, name.schema).runs_shown(name).items()):
            if run_id == runner.prefix and view in earlier:
                script = StoringScript(name, earlier[view], run.options)
                script.point(view)
                script.run_on(runner)
            elif run_id == runner.prefix:
                drop_view(runner, name, view, "")
        sweep(runner, name.schema, [runner.prefix])
