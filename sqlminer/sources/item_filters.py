"""Filters that use the columns of the item table."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sqlminer.errors import DataError, flag
from sqlminer.options import Options
from sqlminer.sources.source import Reading, Source, fold, listed, mentions, without_strings
from sqlminer.sources.user_fields import Field, column_field
from sqlminer.sql import Column, Table

FILTERS = ("where", "where_basket", "exclude_where")


def filters_of(options: Options) -> dict[str, str]:
    return {name: text for name in FILTERS if (text := getattr(options, name))}


def qualified_names(texts: Sequence[str]) -> list[str]:
    """The columns written as item_table.name, which a compiled script needs, as does a name that the source has too."""
    return re.findall(
        r"""\bitem_table\.(\w+|"[^"]+"|`[^`]+`)""", " ; ".join(map(without_strings, texts)), re.IGNORECASE
    )


@dataclass(frozen=True)
class ItemColumns:
    """The item table, open, with those of its columns that the filters may mean."""

    source: Source
    key: Field
    mentioned: list[Column]

    def used_by(self, texts: Sequence[str], source: Source | None) -> list[Column]:
        """A bare name means the source's own column, if it has one."""
        qualified = set(map(fold, qualified_names(texts)))
        return [
            column
            for column in self.mentioned
            if fold(column.name) in qualified
            or (self.source.columns and mentions(texts, column.name) and not (source and source.find(column.name)))
        ]

    def joined_to(self, source: Source, item: Column, columns: Sequence[Column], reading: Reading) -> Source:
        if not columns:
            return source
        reading.account.item_columns += [column.name for column in columns]
        used = {column.name: self.source.sql_of(column) for column in columns}
        table = reading.table("item_columns", "shaping/item_columns", source=self.source.sql, key=self.key, used=used)
        self._require_one_row_each(table, reading)
        values = {"item": column_field(item, source), "has_floats": source.spelt(item).kind == "number"}
        values |= {"source": source.sql, "table": table, "ignore_case": reading.options.ignore_case}
        sql = source.dialect.render("sources/shaping/with_item_columns", **values)
        added = [column for column in columns if not source.find(column.name)]
        hints = [*source.type_hints, *self.source.type_hints]
        return replace(source, sql=sql, columns=source.columns and [*source.columns, *added], type_hints=hints)

    @contextmanager
    def offering_columns(self) -> Iterator[None]:
        """Surrounds the checking of filters. One that names no column of the source may have meant one of these."""
        try:
            yield
        except DataError as error:
            if not str(error).startswith(tuple(f"{flag(name)} fails" for name in FILTERS)):
                raise
            columns = listed([column.name for column in self.source.columns or []], 30)
            raise DataError(f"{error} {self.source.name} has {columns}.") from error

    def _require_one_row_each(self, table: Table, reading: Reading) -> None:
        reading.script.require(
            "item_table gives an item two values that a filter uses",
            f"SELECT min(sqlminer_code) AS code FROM (SELECT sqlminer_code FROM {table} WHERE sqlminer_code IS NOT "
            "NULL GROUP BY sqlminer_code HAVING count(*) > 1) AS twice HAVING count(*) > 0",
            lambda twice: (
                f'{self.source.name} has rows for the item "{twice.code}" that differ in a column that a filter uses. '
                f"{flag('item_table')} needs one row per item: remove the other, or check {flag('item_key')}."
            ),
        )
