"""Spark SQL, on the user's session."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import pyarrow
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession, types

from sqlminer.backends.connection import Connection
from sqlminer.backends.spark.checkpoints import Checkpoints
from sqlminer.sql import Column, ColumnKind, Dialect, Statement, Table
from sqlminer.sql.tables import split_comment

_SETTINGS = {
    # Quoted names and text rest on these.
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.variable.substitute": "false",
    "spark.sql.cteRecursionRowLimit": "-1",
    # Inferring filters takes longer than planning the rest, and finds only that ids are not NULL.
    "spark.sql.constraintPropagation.enabled": "false",
}
_KINDS: dict[ColumnKind, Any] = {
    "list": types.ArrayType,
    "text": (types.StringType, types.VarcharType, types.CharType),
    "integer": types.IntegralType,
    "number": types.FractionalType,
    "boolean": types.BooleanType,
    "date": types.DateType,
    "timestamp": (types.TimestampType, types.TimestampNTZType),
}


class Spark(Connection):
    errors = (PySparkException, Py4JError)
    handle: SparkSession

    def __init__(self, dialect: Dialect, session: Any) -> None:
        super().__init__(dialect, session)
        self._checkpoints = Checkpoints(session)

    def execute(self, statement: Statement) -> int | None:
        table = statement.table
        if table and table.kind == "table" and table.is_temporary:
            if statement.kind == "drop":
                self._checkpoints.release(table.sql)
                return None
            # The first line is the CREATE or the INSERT.
            with self._planned(split_comment(statement.text)[1].partition("\n")[2]) as frame:
                return self._checkpoints.add(table.sql, frame)
        with self._planned(statement.text) as frame:
            frame.collect()
        if table and table.kind == "table" and statement.kind in ("create", "insert"):
            return self.handle.table(table.sql).count() - (table.rows or 0)
        return None

    def fetch(self, select: str) -> tuple[Sequence[str], Sequence[Sequence[Any]]]:
        with self._planned(select) as frame:
            return frame.columns, frame.collect()

    def arrow(self, select: str) -> pyarrow.Table:
        with self._planned(select) as frame:
            table = frame.toArrow()
        # Other engines never promise that a value is not NULL, and Arrow counts that as part of a type.
        return table.cast(pyarrow.schema([(field.name, _nullable(field.type)) for field in table.schema]))

    def columns(self, select: str) -> list[Column]:
        return [_column(field.name, field.dataType) for field in self.handle.sql(select).schema]

    def attach(self, table: Table, frame: object) -> None:
        if isinstance(frame, DataFrame):
            frame.createTempView(table.sql)
        else:
            super().attach(table, frame)

    def explain_error(self, error: BaseException) -> str:
        return re.split(r" SQLSTATE: |\n\s+at ", str(getattr(error, "java_exception", error)))[0].strip()

    def working(self) -> AbstractContextManager[None]:
        return self._configured(_SETTINGS)

    @contextmanager
    def _planned(self, sql: str) -> Iterator[DataFrame]:
        frame = self.handle.sql(sql)
        with self._configured(self._checkpoints.settings_for(frame)):
            yield frame

    @contextmanager
    def _configured(self, settings: dict[str, str]) -> Iterator[None]:
        conf = self.handle.conf
        before = {name: conf.get(name, None) for name in settings}
        try:
            for name, value in settings.items():
                conf.set(name, value)
            yield
        finally:
            for name, earlier in before.items():
                conf.unset(name) if earlier is None else conf.set(name, earlier)


def _nullable(type: pyarrow.DataType) -> pyarrow.DataType:
    return pyarrow.list_(type.value_type) if pyarrow.types.is_list(type) else type


def _column(name: str, type: types.DataType) -> Column:
    element = _kind(type.elementType) if isinstance(type, types.ArrayType) else None
    return Column(name, _kind(type), type.simpleString(), element)


def _kind(type: types.DataType) -> ColumnKind:
    return next((kind for kind, classes in _KINDS.items() if isinstance(type, classes)), "other")
