"""Counting a result again from its source by textbook joins, and comparing what its readers see."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from sqlminer import mining
from sqlminer.engines import Runner
from sqlminer.errors import DatabaseError, DataError, GuardError
from sqlminer.mining import Lattice
from sqlminer.results.audit.fingerprint import read_fingerprint, same_source, take_fingerprint
from sqlminer.results.audit.rereading import Reread, rereading
from sqlminer.results.run import Run
from sqlminer.results.stored.catalog import Catalog
from sqlminer.results.stored.names import public_views
from sqlminer.sql import Table
from sqlminer.summary import Summary

Status = Literal["verified", "source_changed", "wrong", "differs"]
_EXAMPLES = 5
#: What tells one row of a view from another, besides the segment.
_KEYS = {
    "segments": (),
    "itemsets": ("items",),
    "rules": ("antecedent", "consequent"),
    "item_patterns": ("item", "items"),
}
_VERDICTS: dict[Status, str] = {
    "verified": "Verified: every number agrees with a recount from the source.",
    "source_changed": "The source changed after it was mined. Mine it again to bring the result up to date.",
    "wrong": "A number is wrong: the source is as it was, but the result disagrees with it. Mine it again.",
    "differs": "The result disagrees with the source. Without a usable fingerprint, which only `into` takes, "
    "a source that changed but kept its totals cannot be told from a wrong number.",
}


@dataclass(frozen=True, repr=False)
class Verification:
    """True if the result is verified."""

    status: Status
    #: For each view that disagrees with the recount, the number of rows that do.
    differences: dict[str, int] = field(default_factory=dict)
    #: What was counted and the first few differences, a sentence each.
    findings: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return self.status == "verified"

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join([_VERDICTS[self.status], *self.findings])


def verify(run: Run, source: object = None, item_table: object = None) -> Verification:
    with rereading(run, source, item_table) as now:
        unchanged = None
        if run.stored:
            fingerprint = read_fingerprint(now.runner, take_fingerprint(now.runner, now.lines))
            unchanged = same_source(run.stored.fingerprint, fingerprint)
        try:
            lattice = _mine_again(run, now)
        except (DataError, GuardError) as error:
            if unchanged is not False:
                raise
            return Verification("source_changed", findings=[f"It can no longer be mined with these options: {error}"])
        findings = [_what_was_counted(now.summary)]
        differences: dict[str, int] = {}
        views = mining.create_views(now.runner, lattice, now.options, stored=bool(run.stored))
        for name in (name for name in _KEYS if name in run.views):
            try:
                total, examples = _compare(run, now.runner, name, views[name])
            except DatabaseError as error:
                # Impossible counts can make a measure fail. With no sign of damage, the error has another cause.
                if not differences:
                    raise
                findings.append(f"Its {name} cannot be read: {error}")
                break
            if total:
                differences[name] = total
                findings += [f"Rows of {name} that differ: {total:,}.", *(f"  {each}" for each in examples)]
        for view in _views_astray(run):
            differences.setdefault(view, 0)
            findings.append(f"The view of its {view} is gone, or shows something other than this run.")

    if unchanged is not True and (totals := _changed_totals(run.summary, now.summary)):
        unchanged = False
        findings.insert(0, totals)
    if unchanged is False:
        findings += ["No number of the result is affected."] * (not differences)
        return Verification("source_changed", differences, findings)
    return Verification("verified" if not differences else "wrong" if unchanged else "differs", differences, findings)


def _mine_again(run: Run, now: Reread) -> Lattice:
    """A whole search, so that an itemset which the result lacks is found too."""
    if not now.options.closed_per_item:
        options, floors = replace(now.options, counting="joins"), {}
        if options.top and not run.summary.has_bundles:
            # Ties that the result left out must stay out, whatever made it leave them.
            options = replace(options, top_itemsets=options.top, min_count=options.least_count)
            floors = dict(now.runner.rows("segments/thresholds", segments=run.lattice.segments, column="least_count"))
        return mining.mine_lattice(now.runner, now.lines, options, now.summary, floors)
    # That search has no textbook form, so what it finds is counted once more.
    lattice = mining.mine_lattice(now.runner, now.lines, now.options, now.summary)
    members = now.runner.table("all_members", "counting/members", lines=now.lines, items=lattice.items)
    counts = now.runner.table("patterns", "audit/pattern_counts", lattice=lattice, members=members, lines=now.lines)
    return replace(lattice, sets=counts)


def _what_was_counted(summary: Summary) -> str:
    if summary.counting != "joins":
        return f"Searched {summary.baskets:,} baskets again, and counted each pattern by joins."
    frequent = sum(level.frequent for level in summary.levels)
    border = sum(level.candidates - level.pruned for level in summary.levels) - frequent
    return (
        f"Recounted {summary.baskets:,} baskets by joins: {frequent:,} frequent itemsets, "
        f"and {border:,} border candidates that fall short."
    )


def _compare(run: Run, runner: Runner, name: str, recounted: Table) -> tuple[int, list[str]]:
    stored, keys = run.views[name], [*run.lattice.segment_names, *_KEYS[name]]
    # A result from an earlier release may lack a column.
    known = {column.name for column in runner.columns(f"SELECT * FROM {recounted}")} - set(keys)
    columns = [column for column in runner.columns(f"SELECT * FROM {stored}") if column.name in known]
    values: dict[str, Any] = {"stored": stored, "recounted": recounted, "keys": keys, "columns": columns}
    rows = runner.rows("audit/differences", limit=_EXAMPLES, **values)
    return rows[0].total if rows else 0, [_describe(row._asdict(), keys, [c.name for c in columns]) for row in rows]


def _describe(row: dict[str, Any], keys: list[str], columns: list[str]) -> str:
    which = ", ".join(f"{key} {row[f'key_{number}']!r}" for number, key in enumerate(keys, 1)) or "all baskets"
    if not row["times_stored"]:
        return f"{which}: missing from the result."
    if not row["times_found"]:
        return f"{which}: in the result, but not in the recount."
    if row["times_stored"] > 1:
        return f"{which}: in the result {row['times_stored']} times."
    number, column = next((number, name) for number, name in enumerate(columns, 1) if not row[f"agrees_{number}"])
    return f"{which}: {column} is {row[f'stored_{number}']!r}, but the recount gives {row[f'found_{number}']!r}."


def _views_astray(run: Run) -> list[str]:
    if not run.stored:
        return []
    shown = Catalog(run.runner, run.stored.name.schema).runs_shown(run.stored.name)
    return [view for view in public_views(run.options) if shown.get(view) != run.stored.run_id]


def _changed_totals(then: Summary, now: Summary) -> str:
    # A script keeps no count but that of the baskets.
    names = ("rows_read", "baskets", "items") if then.layout else ("baskets",)
    changes = [
        f"{name.replace('_', ' ')}: {getattr(then, name):,} then, {getattr(now, name):,} now"
        for name in names
        if getattr(then, name) != getattr(now, name)
    ]
    return f"{'; '.join(changes).capitalize()}." if changes else ""
