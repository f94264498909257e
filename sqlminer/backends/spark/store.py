"""Spark has no transactions, no locks, and nothing that ends with a session and that others can see."""

import re
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any

from sqlminer.backends.store import PATIENCE, Entry, Store
from sqlminer.sql import Row, Schema, Table

_one_at_a_time = threading.Lock()


class SparkStore(Store):
    def locate(self, schema: Schema) -> Schema | None:
        parts = schema.parts or (self.runner.fetch("SELECT current_schema() AS name")[0].name,)
        parts = tuple(map(str.lower, parts))
        located = Schema(self.dialect, parts)
        return located if self.runner.connection.handle.catalog.databaseExists(located.sql) else None

    def list_objects(self, schema: Schema, everywhere: bool) -> list[Entry]:
        names = [row[0].strip("`") for row in self.runner.fetch("SHOW SCHEMAS")] if everywhere else []
        schemas = [Schema(self.dialect, (name,)) for name in names] or [schema]
        listings = {each: self.runner.fetch(f"SHOW TABLE EXTENDED IN {each.sql} LIKE '*'") for each in schemas}
        return [_entry(each, row) for each, rows in listings.items() for row in rows if not row.isTemporary]

    def why_not_writable(self, schema: Schema) -> str | None:
        return None  # only trying would tell

    def changing(self, name: str) -> AbstractContextManager[Any]:
        return _one_at_a_time

    def point(self, view: Table, part: Table, earlier: Table | None, segment_names: Sequence[str]) -> None:
        self.runner.command(f"{'ALTER' if earlier else 'CREATE'} VIEW {view} AS SELECT * FROM {part}")

    def pass_on_rights(self, earlier: Table, part: Table) -> None:
        pass  # they belong to whatever governs the catalog

    def drop(self, tables: Sequence[Table]) -> None:
        for table in sorted(tables, key=lambda table: table.kind == "table"):
            self.runner.command(self.dialect.macro("drop", table))

    def announce(self) -> None:
        pass

    def is_alive(self, run_id: str, entries: Sequence[Entry]) -> bool:
        return any(not entry.made_at or datetime.now() - entry.made_at < PATIENCE for entry in entries)


def _entry(schema: Schema, row: Row) -> Entry:
    facts = dict(re.findall(r"^(Type|Comment|Created Time): (.*)$", row.information, re.MULTILINE)[::-1])
    # By the driver's clock, such as: Sat Jan 02 16:07:54 UTC 2027
    made = re.fullmatch(r"\w+ (\w+ \d+ [\d:]+) \S+ (\d+)", facts.get("Created Time", ""))
    made_at = made and datetime.strptime(" ".join(made.groups()), "%b %d %H:%M:%S %Y")
    kind, definition = "view" if facts.get("Type") == "VIEW" else "table", row.information.partition("\nView Text: ")[2]
    return Entry(schema, row.tableName, kind, definition, facts.get("Comment"), made_at=made_at)
