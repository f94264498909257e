"""What the runner needs from a database."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from sqlminer.errors import UsageError
from sqlminer.sql import Column, Dialect, Statement, Table

if TYPE_CHECKING:
    import pyarrow

    from sqlminer.engines.runner import Runner


class Engine(ABC):
    """One connection. Its methods may raise the driver's own `errors`, which the runner translates."""

    dialect: Dialect
    #: The driver's own connection or session.
    connection: Any
    errors: tuple[type[BaseException], ...]
    #: Whether the connection is the user's own.
    is_borrowed = True
    #: Whether the last work was done inside the user's open transaction, which is theirs to commit.
    is_uncommitted = False

    @abstractmethod
    def execute(self, statement: Statement) -> int | None:
        """Run a statement that gives no rows, and return how many it wrote, if any."""

    @abstractmethod
    def fetch(self, select: str) -> tuple[Sequence[str], Sequence[Sequence[Any]]]:
        """The column names and all rows."""

    @abstractmethod
    def arrow(self, select: str) -> pyarrow.Table: ...

    @abstractmethod
    def columns(self, select: str) -> list[Column]: ...

    @abstractmethod
    def close(self) -> None:
        """Close the connection if sqlminer opened it."""

    def attach(self, table: Table, frame: object) -> None:
        raise UsageError(
            f"This source is not inside {self.dialect.title}. Load it into a table first, or leave out `db`."
        )

    def is_pooled(self) -> bool:
        """Whether a pooler stands between us and the server."""
        return False

    def memory(self) -> int | None:
        return None

    def explain_error(self, error: BaseException) -> str:
        """The cause and, where it is known, the next step. Never a password."""
        return str(error).strip()

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Surrounds a whole run, and leaves the user's connection as it was found."""
        yield

    def check_usable(self) -> None:  # noqa: B027
        """Refuse to start work on a connection where it could do harm."""

    @contextmanager
    def snapshot(self, runner: Runner) -> Iterator[None]:
        yield

    @contextmanager
    def setting(self, runner: Runner, name: str, value: object) -> Iterator[None]:
        yield
