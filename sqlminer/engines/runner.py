"""The one place where statements are executed, and the owner of a run's work tables."""

from __future__ import annotations

import threading
from collections import namedtuple
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import cache
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from sqlminer.engines.base import Engine
from sqlminer.errors import DatabaseError, SqlminerError, require_unicode
from sqlminer.sql import Column, Row, Script, Statement, Table

if TYPE_CHECKING:
    import pyarrow

Listener = Callable[[Statement], None]
#: By the id of a connection. It has one answer and one transaction at a time, so threads take turns on it.
_turns: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()
_finding_turn = threading.Lock()


class Runner(Script):
    live = True

    def __init__(self, engine: Engine, schema: str | None = None, listener: Listener | None = None) -> None:
        super().__init__(engine.dialect, schema)
        self.engine, self.listener = engine, listener
        #: What to undo once the work tables are gone.
        self.at_close = ExitStack()
        self._is_working = False
        with _finding_turn:
            self._turn = _turns.setdefault(id(engine.connection), threading.RLock())
        with self.translating_errors():
            self.memory = engine.memory()

    def run(self, statement: Statement) -> list[Row]:
        require_unicode(statement.text)
        super().run(statement)
        if self.listener:
            self.listener(statement)
        if statement.kind == "query":
            return self.fetch(statement.text)
        with self.translating_errors():
            written = self.engine.execute(statement)
        if statement.table and written is not None:
            statement.table.rows = (statement.table.rows or 0) + written
        return []

    def fetch(self, select: str) -> list[Row]:
        """Rows for a reader of the result. Unlike `rows`, this is no part of the script."""
        with self._checked():
            names, rows = self.engine.fetch(require_unicode(select))
        return list(map(row_type(tuple(names))._make, rows))

    def arrow(self, select: str) -> pyarrow.Table:
        with self._checked():
            return self.engine.arrow(select)

    def columns(self, select: str) -> list[Column]:
        with self.translating_errors():
            return self.engine.columns(require_unicode(select))

    def attach(self, name: str, frame: object) -> Table:
        table = Table(name, f"{self.prefix}_{name}", "view")
        with self.translating_errors():
            self.engine.attach(table, frame)
        self.owned.append(table)
        return table

    def snapshot(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return self.engine.snapshot(self)

    def setting(self, name: str, value: object) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext() if value is None else self.engine.setting(self, name, value)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Surrounds a piece of work. If it fails or is interrupted, none of its tables is left."""
        with self._turn:
            earlier, was_working = list(self.owned), self._is_working
            try:
                with self._checked(), self.engine.borrowed():
                    self._is_working = True
                    yield
            except BaseException:
                self._drop_quietly(keeping=earlier)
                raise
            finally:
                self._is_working = was_working

    def close(self) -> None:
        with self._turn:
            self._drop_quietly(keeping=[])
            self.at_close.close()
            self.engine.close()

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        try:
            with self._turn:
                yield
        except self.engine.errors as error:
            raise DatabaseError(self.engine.explain_error(error)) from error

    @contextmanager
    def _checked(self) -> Iterator[None]:
        """Between pieces of work the connection is the user's, and may be in any state."""
        with self.translating_errors():
            if not self._is_working:
                self.engine.check_usable()
            yield

    def _drop_quietly(self, keeping: list[Table]) -> None:
        self.listener = None
        # The connection may be gone, and then so are its temporary tables. The first error is the one to report.
        with suppress(SqlminerError, *self.engine.errors), self.engine.borrowed():
            self.drop_all_but(keeping)


@cache
def row_type(names: tuple[str, ...]) -> Any:
    return namedtuple("Row", names, rename=True)
