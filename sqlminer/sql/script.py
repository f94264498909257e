"""A run as a list of statements.

Sources and the miner talk to a Script. By itself it only writes the statements down, which is
what `compile` wants; the Runner in engines/ also executes them.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from sqlminer.errors import UsageError
from sqlminer.sql.dialects import Dialect
from sqlminer.sql.templates import split_comment

#: A named tuple.
Row = Any
ColumnKind = Literal["text", "integer", "number", "boolean", "date", "timestamp", "list", "other"]
_NO_DATA = "compile has no data to look at, and infers nothing. Give every option that it needs."


@dataclass(frozen=True)
class Column:
    name: str
    kind: ColumnKind
    #: The engine's own name for the type.
    type: str = ""
    #: For a list, the kind of its elements.
    element: ColumnKind | None = None


@dataclass(eq=False)
class Table:
    """A table or view. In a template it stands for its full name."""

    name: str
    sql: str
    kind: Literal["table", "view"] = "table"
    #: Known only for a table that has really been made.
    rows: int | None = None
    #: Whether it lasts only as long as the session.
    is_temporary: bool = False

    def __str__(self) -> str:
        return self.sql

    @property
    def mark(self) -> str:
        return mark_of(self.sql.rpartition(".")[2])


def mark_of(name: str) -> str:
    """The comment that proves a table to be sqlminer's. A copy lacks it, and it does not fit a renamed table."""
    return f"Made by sqlminer as {name}"


@dataclass(frozen=True)
class Statement:
    kind: Literal["create", "insert", "analyze", "drop", "query", "check", "other"]
    text: str
    table: Table | None = None
    #: The SELECT inside it, with its comment.
    select: str = ""


@dataclass(frozen=True)
class Batch:
    number: int
    of: int


class Script:
    #: Whether statements really run, so that their results can choose the plan.
    live = False
    #: The bytes that one statement may use, where the engine has a limit that it cannot always spill past.
    memory: int | None = None

    def __init__(self, dialect: Dialect, schema: str | None = None, prefix: str | None = None) -> None:
        """Work tables are temporary, unless `schema` (as SQL) says where they go."""
        self.dialect, self.schema = dialect, schema
        self.prefix = prefix or f"sqlminer_{secrets.token_hex(4)}"
        self.statements: list[Statement] = []
        #: What this run has made and not yet dropped, oldest first.
        self.owned: list[Table] = []

    def __str__(self) -> str:
        return "".join(f"{statement.text};\n\n" for statement in self.statements).rstrip() + "\n"

    def table(self, name: str, template: str, /, batches: int | None = None, **values: Any) -> Table:
        """Make a work table. With `batches`, the template runs that often, and is told which `batch` it is."""
        if batches is None:
            return self._create(Table(name, self.work_name(name)), self.dialect.render(template, **values))
        table = self.table(name, template, **values, batch=Batch(0, batches))
        for number in range(1, batches):
            self.insert(table, template, **values, batch=Batch(number, batches))
        return table

    def insert(self, table: Table, template: str, /, **values: Any) -> None:
        select = self.dialect.render(template, **values)
        comment, body = split_comment(select)
        self.run(Statement("insert", f"{comment}INSERT INTO {table}\n{body}", table, select))

    def view(self, name: str, template: str, /, **values: Any) -> Table:
        return self._create(Table(name, self.work_name(name), "view"), self.dialect.render(template, **values))

    def rows(self, template: str, /, **values: Any) -> list[Row]:
        """Read a few rows back, to choose a plan or to tell the user. Only a live script can."""
        if not self.live:
            raise UsageError(_NO_DATA)
        select = self.dialect.render(template, **values)
        return self.run(Statement("query", select, select=select))

    def row(self, template: str, /, **values: Any) -> Row:
        return self.rows(template, **values)[0]

    def check(self, message: str, template: str, /, **values: Any) -> None:
        """Make the script fail with this message if the template gives any row."""
        comment, body = split_comment(self.dialect.render(template, **values))
        text = comment + self.dialect.macro("fail_if_any", body, f"sqlminer: {message}")
        self.run(Statement("check", text, select=comment + body))

    def command(self, text: str) -> None:
        """Run a statement that neither makes a work table nor gives rows."""
        self.run(Statement("other", text))

    def drop(self, *tables: Table | None) -> None:
        for table in tables:
            if table in self.owned:
                self.run(Statement("drop", self.dialect.macro("drop", table.kind, table, table.is_temporary), table))
                self.owned.remove(table)

    def drop_all_but(self, kept: Sequence[Table | None]) -> None:
        self.drop(*(table for table in reversed(self.owned) if table not in kept))

    def columns(self, select: str) -> list[Column]:
        """The columns of a SELECT. Only a live script knows them."""
        raise UsageError(_NO_DATA)

    def attach(self, name: str, frame: object) -> Table:
        """Let the SQL read an in-memory table, such as a data frame, where it stands."""
        raise UsageError("compile needs a table, a view or a SELECT as its source.")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Statements inside see the same source rows, on an engine whose sources are read in place."""
        yield

    @contextmanager
    def setting(self, name: str, value: object) -> Iterator[None]:
        """Change an engine setting for the statements inside. It may change their speed, never their result.

        None leaves the setting as it is.
        """
        yield

    def work_name(self, name: str) -> str:
        return f"{self.schema}.{self.prefix}_{name}" if self.schema else f"{self.prefix}_{name}"

    def run(self, statement: Statement) -> list[Row]:
        self.statements.append(statement)
        return []

    def _create(self, table: Table, select: str) -> Table:
        comment, body = split_comment(select)
        table.is_temporary = not self.schema
        opening = self.dialect.macro("create", table.kind, table, temporary=table.is_temporary, mark=table.mark)
        # Owned before it exists, so that an interruption just after the statement cannot leave it behind.
        self.owned.append(table)
        self.run(Statement("create", f"{comment}{opening}\n{body}", table, select))
        if not table.is_temporary and (marking := self.dialect.macro("mark", table.kind, table, table.mark)):
            self.command(marking)
        if table.kind == "table" and self.dialect.needs_analyze:
            self.run(Statement("analyze", f"ANALYZE {table}", table))
        return table
