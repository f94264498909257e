"""What the database holds, as far as stored results and work tables go."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlminer.engines import Runner
from sqlminer.errors import DataError
from sqlminer.results.stored.names import MANIFEST, PUBLIC_VIEWS, RUN_ID, ResultName, Schema, part_name, public_part
from sqlminer.sql import Row
from sqlminer.sql.script import mark_of

_FORMAT_1_PARTS = {
    *("segments", "items", "sets", "subsets", "tested", "simpler", "bins", "ancestors", "fisher", "run", "names"),
    *("segment_list", "wanted", "rule_sets", "splits", "measured", "itemsets", "rules", "rule_items", "item_patterns"),
}


@dataclass(frozen=True)
class Entry:
    """A table or view."""

    schema: Schema
    name: str
    kind: str
    #: For a view, a text with the names of what it reads.
    definition: str
    #: Whether it is in the schema that was asked about.
    is_here: bool
    is_readable: bool = True
    is_ours_to_drop: bool = True
    comment: str | None = None
    #: Only on Spark, by the driver's clock.
    made_at: datetime | None = None

    @property
    def sql(self) -> str:
        return self.schema.qualify(self.schema.dialect.quote(self.name))

    @property
    def run_id(self) -> str | None:
        """The run that it is a work table or a stored part of."""
        match = RUN_ID.match(self.name)
        return match and match[0]

    def run_shown(self, view: str) -> str | None:
        """The run that it shows, if it is one of sqlminer's public views."""
        for run_id in RUN_ID.findall(self.definition):
            if self.kind == "view" and re.search(rf"\b{part_name(run_id, public_part(view))}\b", self.definition):
                return str(run_id)
        return None


class Catalog:
    """One look at the database that holds `schema`. Spark lists one schema at a time, so there `everywhere` matters."""

    def __init__(self, runner: Runner, schema: Schema, everywhere: bool = False) -> None:
        self.schema = schema
        if runner.dialect.name != "spark":
            self.entries = [_entry(schema, row) for row in runner.fetch(schema.catalog())]
            return
        schemas = [schema]
        if everywhere:
            schemas = [Schema(schema.dialect, (row[0].strip("`"),)) for row in runner.fetch("SHOW SCHEMAS")]
        current = runner.fetch("SELECT current_schema() AS name")[0].name
        self.entries = [
            _spark_entry(each, row, is_here=not everywhere or each.parts == (schema.parts or (current,)))
            for each in schemas
            for row in runner.fetch(each.catalog())
            if not (row.isTemporary and each.parts)
        ]

    def named(self, name: str) -> list[Entry]:
        fold = str.lower if self.schema.ignores_case else str
        return [entry for entry in self.entries if entry.is_here and fold(entry.name) == fold(name)]

    def runs_shown(self, name: ResultName) -> dict[str, str]:
        """For each public view of this name that sqlminer made, the run that it shows."""
        runs = {view: [each.run_shown(view) for each in self.named(name.view_name(view))] for view in PUBLIC_VIEWS}
        return {view: found[0] for view, found in runs.items() if len(found) == 1 and found[0]}

    def refuse_others(self, name: ResultName, views: list[str]) -> None:
        for view in views:
            for entry in self.named(name.view_name(view)):
                if not entry.run_shown(view):
                    raise DataError(
                        f"{entry.name} exists, and sqlminer did not make it, so it is never replaced. "
                        "Give `into` another name."
                    )

    def made_by_runs(self) -> list[Entry]:
        """What sqlminer provably made: it has the mark, or is a part beside a manifest of format 1, which had none."""
        names = {(entry.schema, entry.name) for entry in self.entries}
        return [
            entry
            for entry in self.entries
            if entry.run_id
            and (
                entry.comment == mark_of(entry.name)
                or (
                    entry.name.removeprefix(part_name(entry.run_id, "")) in _FORMAT_1_PARTS
                    and (entry.schema, part_name(entry.run_id, MANIFEST)) in names
                )
            )
        ]

    def runs_in_use(self) -> set[str]:
        """The runs that some view rests on, besides their own."""
        return {run for entry in self.entries for run in RUN_ID.findall(entry.definition) if run != entry.run_id}


def _entry(asked: Schema, row: Row) -> Entry:
    parts = (row.database_name, row.schema_name) if asked.dialect.name == "duckdb" else (row.schema_name,)
    return Entry(
        Schema(asked.dialect, parts),
        row.name,
        row.kind,
        row.definition,
        bool(row.is_here),
        row.is_readable,
        row.is_ours_to_drop,
        row.comment,
    )


def _spark_entry(schema: Schema, row: Row, is_here: bool) -> Entry:
    is_view = re.search(r"^Type: VIEW$", row.information, re.MULTILINE)
    # Such as: Sat Jan 02 16:07:54 UTC 2027
    made = re.search(r"^Created Time: \w+ (\w+ \d+ [\d:]+) \S+ (\d+)$", row.information, re.MULTILINE)
    return Entry(
        schema,
        row.tableName,
        "view" if is_view else "table",
        row.information.partition("\nView Text: ")[2],
        is_here,
        is_ours_to_drop=not row.isTemporary,
        comment=next(iter(re.findall(r"^Comment: (.*)$", row.information, re.MULTILINE)), None),
        made_at=made and datetime.strptime(" ".join(made.groups()), "%b %d %H:%M:%S %Y"),
    )
