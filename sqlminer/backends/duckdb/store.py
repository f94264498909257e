import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlminer.backends.store import Entry, Store
from sqlminer.errors import UsageError, flag
from sqlminer.sql import Schema, Table

_one_at_a_time = threading.Lock()


class DuckDBStore(Store):
    """Only one process can write to a file, and it has no grants."""

    def locate(self, schema: Schema) -> Schema | None:
        rows = self.runner.fetch("stored/schema", schema=schema)
        return Schema(self.dialect, (rows[0].database_name, rows[0].schema_name)) if rows else None

    def list_objects(self, schema: Schema, everywhere: bool) -> list[Entry]:
        rows = self.runner.fetch("stored/catalog", schema=schema)
        return [Entry(Schema(self.dialect, tuple(row[:2])), *row[2:6]) for row in rows]

    def why_not_writable(self, schema: Schema) -> str | None:
        [place] = self.runner.fetch("stored/schema", schema=schema)
        if not place.is_lasting and not self.runner.connection.is_borrowed:
            raise UsageError(
                f"{flag('into')} needs a database that outlasts the run. Give {flag('db')}, such as a new DuckDB file."
            )
        cause = "the database is open read-only. Close this process's other results and connections on it first."
        return None if place.is_writable else cause

    @contextmanager
    def changing(self, name: str) -> Iterator[None]:
        with _one_at_a_time, self.runner.transaction():
            yield

    def point(self, view: Table, part: Table, earlier: Table | None, segment_names: Sequence[str]) -> None:
        self.runner.command("stored/point", view=view, part=part, columns=())

    def pass_on_rights(self, earlier: Table, part: Table) -> None:
        pass

    def drop(self, tables: Sequence[Table]) -> None:
        for table in tables:
            self.runner.command(self.dialect.macro("drop", table))

    def announce(self) -> None:
        pass

    def is_alive(self, run_id: str, entries: Sequence[Entry]) -> bool:
        return False
