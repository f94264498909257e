"""PostgreSQL replaces a view only if its columns stay, keeps rights with each object, and has advisory locks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlminer.backends.store import PATIENCE, Entry, Store
from sqlminer.errors import DatabaseError, DataError, SqlminerError, flag
from sqlminer.sql import Row, Schema, Table
from sqlminer.sql.tables import mark_of


class PostgresStore(Store):
    def locate(self, schema: Schema) -> Schema | None:
        rows = self.runner.fetch("stored/schema", schema=schema)
        return Schema(self.dialect, (rows[0].name,)) if rows else None

    def list_objects(self, schema: Schema, everywhere: bool) -> list[Entry]:
        rows = self.runner.fetch("stored/catalog", schema=schema)
        return [Entry(Schema(self.dialect, (row.schema_name,)), *row[1:7]) for row in rows]

    def why_not_writable(self, schema: Schema) -> str | None:
        cause = f"this role may not create tables in that schema. Grant it CREATE, or give {flag('into')} another."
        return None if self.runner.fetch("stored/schema", schema=schema)[0].is_writable else cause

    @contextmanager
    def changing(self, name: str) -> Iterator[None]:
        self.runner.command(self.dialect.macro("lock", name))  # the whole run is a transaction already
        yield

    def point(self, view: Table, part: Table, earlier: Table | None, segment_names: Sequence[str]) -> None:
        before, after = (self.runner.fetch("stored/columns", table=table) for table in (view, part))
        added = [column for column in after if column not in before]
        grants = []
        if before and (not {*before} <= {*after} or any(column.name in segment_names for column in added)):
            grants, before, added = self.runner.fetch("stored/grants", table=view), [], after
            self._drop([view], f"{view.name} would lose or change a column")
        columns = [column.name for column in before + added] if before + added != after else ()
        self.runner.command("stored/point", view=view, part=part, columns=columns)
        self._grant(grants, view)

    def pass_on_rights(self, earlier: Table, part: Table) -> None:
        self._grant(self.runner.fetch("stored/grants", table=earlier), part)

    def drop(self, tables: Sequence[Table]) -> None:
        for group in self.runner.connection.dropped_at_once(tables):
            self._drop(group, f"{group[0].name} cannot be dropped")

    def announce(self) -> None:
        runner = self.runner
        if not runner.work_schema:
            return
        # A pooler answers the handshake with a process id of its own. It may end the session while the run goes on.
        if runner.fetch("SELECT pg_backend_pid() AS pid")[0].pid != runner.connection.handle.info.backend_pid:
            lease = Table("lease", runner.work_schema.qualify(f"{runner.run_id}_lease"))
            mark = self.dialect.macro("mark", lease, mark_of(lease.unqualified))
            runner.command(f"CREATE TABLE {lease} AS SELECT now() AS taken_at; {mark}")
            runner.at_close.callback(self._quietly, self.dialect.macro("drop", lease))
        else:
            runner.at_close.callback(self._quietly, _lock("pg_advisory_unlock_shared", runner.run_id))
            runner.fetch(_lock("pg_advisory_lock_shared", runner.run_id))

    def is_alive(self, run_id: str, entries: Sequence[Entry]) -> bool:
        for lease in (entry for entry in entries if entry.name == f"{run_id}_lease"):
            return bool(self.runner.fetch(f"SELECT now() - taken_at AS age FROM {lease.table}")[0].age < PATIENCE)
        return not self.runner.fetch(_lock("pg_try_advisory_xact_lock", run_id))[0].answer

    def _drop(self, tables: Sequence[Table], failure: str) -> None:
        try:
            self.runner.command(self.dialect.macro("drop", *tables))
        except DatabaseError as error:
            if getattr(error.__cause__, "sqlstate", None) != "2BP01":  # dependent_objects_still_exist
                raise
            users = "; ".join(error.__cause__.diag.message_detail.splitlines())  # type: ignore[union-attr]
            raise DataError(f"{failure}: {users}. Nothing was changed. Drop what depends on it first.") from error

    def _grant(self, grants: list[Row], table: Table) -> None:
        columns = [column.name for column in self.runner.fetch("stored/columns", table=table)] if grants else []
        for right in grants:
            if right.column_name in (None, *columns):
                column = f" ({self.dialect.quote(right.column_name)})" if right.column_name else ""
                passing_on = " WITH GRANT OPTION" * right.is_grantable
                self.runner.command(f"GRANT {right.privilege_type}{column} ON {table} TO {right.grantee}{passing_on}")

    def _quietly(self, statement: str) -> None:
        with suppress(SqlminerError):  # the connection may be gone
            self.runner.command(statement)


def _lock(function: str, run_id: str) -> str:
    """A run with work tables in a schema holds this lock, which ends with its session, for as long as it needs them."""
    return f"SELECT {function}(hashtext('sqlminer run'), hashtext('{run_id}')) AS answer"
