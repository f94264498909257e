"""Opening a stored result."""

import json
from collections.abc import Collection
from typing import Any

from sqlminer.engines import Runner
from sqlminer.errors import DataError
from sqlminer.mining import Lattice, Views
from sqlminer.options import Options
from sqlminer.results.run import Run, Stored
from sqlminer.results.stored.catalog import Catalog
from sqlminer.results.stored.housekeeping import no_such_result
from sqlminer.results.stored.manifest import FORMAT_VERSION, read_summary
from sqlminer.results.stored.names import MANIFEST, VERBATIM, ResultName, part_name
from sqlminer.sql import user_sql
from sqlminer.summary import Summary


def load_run(runner: Runner, name: ResultName, access: Options) -> Run:
    """`access` says how the database was reached, which the stored options do not."""
    catalog = Catalog(runner, name.schema)
    shown = catalog.runs_shown(name)
    if MANIFEST not in shown:
        raise no_such_result(runner, name)
    rows = runner.fetch(f"SELECT * FROM {name.view(MANIFEST)}")
    if len(rows) != 1:
        raise DataError(f"{name} is damaged: its manifest has {len(rows)} rows. Mine it again, with `replace=True`.")
    manifest = rows[0]
    if manifest.format_version > FORMAT_VERSION:
        raise DataError(
            f"{name} is stored in format {manifest.format_version}, and this sqlminer reads up to format "
            f"{FORMAT_VERSION}. Upgrade sqlminer, or read its views with any SQL client."
        )
    source, verbatim = manifest.source, catalog.named(part_name(manifest.run_id, VERBATIM))
    is_masked = json.loads(manifest.contents).get("verbatim", False)
    if is_masked and verbatim and verbatim[0].is_readable:
        manifest, is_masked = manifest._replace(**runner.fetch(f"SELECT * FROM {verbatim[0].sql}")[0]._asdict()), False
    options = Options.from_keywords(json.loads(manifest.options) | access.chosen() | {"db": access.db})
    current = [view for view, run_id in shown.items() if run_id == manifest.run_id]
    lattice, views = stored_contents(name, manifest.run_id, manifest.contents, current)
    if "rules" in views and not all(
        entry.is_readable for entry in catalog.named(part_name(manifest.run_id, "measured"))
    ):
        views["measured"] = views["rules"]  # as many rows, for a role that may read only the public views
    source = user_sql.without_literals(source, runner.dialect)
    by_script = Summary(source=source, engine=runner.dialect.title, baskets=manifest.baskets)
    summary = read_summary(manifest.summary) if manifest.summary else by_script
    script = manifest.script or "-- This result was stored by a script, which did not keep a copy of itself.\n"
    if is_masked:
        script = (
            f"-- The script may hold secrets. It is in {part_name(manifest.run_id, VERBATIM)}, which needs a grant.\n"
        )
    stored = Stored(name, manifest.run_id, manifest.fingerprint, is_masked)
    return Run(runner, manifest.source, options, summary, script, lattice, views, stored)


def stored_contents(name: ResultName, run_id: str, contents: str, public: Collection[str]) -> tuple[Lattice, Views]:
    """The `public` views are read under the result's name, since that is where rights are granted."""
    held = json.loads(contents)
    tables: dict[str, Any] = {part: name.schema.part(run_id, part) for part in held["tables"]}
    lattice = Lattice(
        **tables, depth=held["depth"], segment_names=tuple(held["segment_names"]), labelled=held["labelled"]
    )
    return lattice, {
        view: name.view(view) if view in public else name.schema.part(run_id, part)
        for view, part in held["views"].items()
    }
