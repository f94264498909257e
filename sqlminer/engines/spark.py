"""Spark SQL, on the user's session."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession, types

from sqlminer.engines.base import Engine
from sqlminer.sql import DIALECTS, Column, Statement, Table
from sqlminer.sql.script import ColumnKind

if TYPE_CHECKING:
    import pyarrow

_SETTINGS = {"spark.sql.cteRecursionRowLimit": "-1"}
_KINDS: dict[ColumnKind, Any] = {
    "list": types.ArrayType,
    "text": (types.StringType, types.VarcharType, types.CharType),
    "integer": types.IntegralType,
    "number": types.FractionalType,
    "boolean": types.BooleanType,
    "date": types.DateType,
    "timestamp": (types.TimestampType, types.TimestampNTZType),
}


class Spark(Engine):
    dialect = DIALECTS["spark"]
    errors = (PySparkException, Py4JError)

    def __init__(self, session: SparkSession) -> None:
        self.session = session
        self._checkpoints: dict[Table, list[DataFrame]] = {}
        self._is_working = False

    def execute(self, statement: Statement) -> int | None:
        table = statement.table
        with self.borrowed():
            if table and table.kind == "table" and table.is_temporary:
                return self._release(table) if statement.kind == "drop" else self._checkpoint(table, statement.select)
            self.session.sql(statement.text).collect()
            if table and table.kind == "table" and statement.kind in ("create", "insert"):
                return self.session.table(table.sql).count() - (table.rows or 0)
        return None

    def fetch(self, select: str) -> tuple[Sequence[str], Sequence[Sequence[Any]]]:
        with self.borrowed():
            frame = self.session.sql(select)
            return frame.columns, frame.collect()

    def arrow(self, select: str) -> pyarrow.Table:
        with self.borrowed():
            return self.session.sql(select).toArrow()

    def columns(self, select: str) -> list[Column]:
        with self.borrowed():
            return [_column(field.name, field.dataType) for field in self.session.sql(select).schema]

    def attach(self, table: Table, frame: object) -> None:
        if isinstance(frame, DataFrame):
            frame.createTempView(table.sql)
        else:
            super().attach(table, frame)

    def close(self) -> None:
        """A session is shared by the whole process, and ends with it."""

    def explain_error(self, error: BaseException) -> str:
        return re.split(r" SQLSTATE: |\n\s+at ", str(getattr(error, "java_exception", error)))[0].strip()

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        if self._is_working:
            yield
            return
        conf = self.session.conf
        before = {name: conf.get(name, None) for name in _SETTINGS}
        try:
            self._is_working = True
            for name, value in _SETTINGS.items():
                conf.set(name, value)
            yield
        finally:
            self._is_working = False
            for name, earlier in before.items():
                conf.unset(name) if earlier is None else conf.set(name, earlier)

    def _checkpoint(self, table: Table, select: str) -> int:
        part = self.session.sql(select).localCheckpoint(eager=False)
        self._checkpoints.setdefault(table, []).append(part)
        rows = part.count()
        whole, *others = self._checkpoints[table]
        for other in others:
            whole = whole.union(other)
        whole.createOrReplaceTempView(table.sql)
        return rows

    def _release(self, table: Table) -> None:
        self.session.catalog.dropTempView(table.sql)
        for part in self._checkpoints.pop(table, []):
            part._jdf.logicalPlan().rdd().unpersist(False)


def _column(name: str, type: types.DataType) -> Column:
    element = _kind(type.elementType) if isinstance(type, types.ArrayType) else None
    return Column(name, _kind(type), type.simpleString(), element)


def _kind(type: types.DataType) -> ColumnKind:
    return next((kind for kind, classes in _KINDS.items() if isinstance(type, classes)), "other")
