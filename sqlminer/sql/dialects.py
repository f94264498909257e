"""What differs between targets, as data. Differences in SQL text live in sql_templates/macros/."""

import datetime
import decimal
import math
from dataclasses import dataclass
from typing import Any

from sqlminer.sql import templates

_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r"})


@dataclass(frozen=True)
class Dialect:
    #: Also the name of its macro file, and its name in sqlglot.
    name: str
    title: str
    identifier_quote: str = '"'
    backslash_escapes: bool = False
    #: Has bit strings, and counts into an array when a GROUP BY key has a small, known range.
    has_bit_tricks: bool = False
    #: The baskets in one word of a bitmap. The sign bit is never used, and a count of bits must fit a TINYINT.
    word_bits: int = 63
    #: Into how many parts to split work that would otherwise fall to one machine.
    shards: int = 1
    #: Whether a table gives its rows in the order in which they came.
    keeps_row_order: bool = False
    #: Whether the planner knows nothing about a new table until told to look.
    needs_analyze: bool = False

    def render(self, template: str, /, **values: Any) -> str:
        return templates.render(self, template, values)

    def macro(self, name: str, /, *arguments: Any, **keywords: Any) -> str:
        return templates.call_macro(self, name, arguments, keywords)

    # Quoting is done here, and tested against sqlglot, because importing sqlglot takes longer than a small run.
    def quote(self, name: str) -> str:
        mark = self.identifier_quote
        if self.name == "bigquery":
            return mark + name.translate(_ESCAPES | {ord(mark): "\\`"}) + mark
        return mark + name.replace(mark, mark * 2) + mark

    def literal(self, value: object) -> str:
        if value is None:
            return "NULL"
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | decimal.Decimal):
            return str(value)
        if isinstance(value, float):
            # As text, so that no engine reads it as a decimal first.
            return self.macro("double", f"'{value!r}'" if math.isfinite(value) else f"'{decimal.Decimal(value)}'")
        if isinstance(value, bytes):
            return self.macro("bytes", value.hex())
        if isinstance(value, datetime.date):
            is_moment = isinstance(value, datetime.datetime)
            return self.macro("timestamp", value) if is_moment else f"DATE '{value}'"
        if self.backslash_escapes:
            return "'" + str(value).translate(_ESCAPES | {ord("'"): "\\'"}) + "'"
        return "'" + str(value).replace("'", "''") + "'"


DIALECTS = {
    dialect.name: dialect
    for dialect in (
        Dialect("duckdb", "DuckDB", has_bit_tricks=True, word_bits=126, keeps_row_order=True),
        Dialect("postgres", "PostgreSQL", needs_analyze=True),
        Dialect("spark", "Spark", "`", backslash_escapes=True, shards=16),
        Dialect("snowflake", "Snowflake", backslash_escapes=True),
        Dialect("bigquery", "BigQuery", "`", backslash_escapes=True, shards=16),
    )
}
