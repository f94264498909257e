"""Accounting for every source row, and checking what the answer rests on."""

from collections.abc import Iterable, Mapping, Sequence

from sqlminer.errors import DataError
from sqlminer.sources.source import Reading, Source
from sqlminer.sources.user_fields import is_random
from sqlminer.sql import Table


def count_rows(source: Source, rows: Table, where: str | None, reading: Reading) -> None:
    """How many rows the source has, and how many of them `where` keeps out of `rows`."""

    def count(sql: str, known: int | None) -> int:
        return int(reading.script.row("sources/count", source=sql).total) if known is None else known

    if not where:
        reading.summary.rows_read = count(source.sql, source.rows if rows.rows is None else rows.rows)
        return
    passed = count(rows.sql, rows.rows)
    if source.stable or is_random(where):
        reading.summary.rows_read = max(passed, count(source.sql, source.rows))
    else:  # rows that have come since the copy was made must not count as left out
        reading.summary.rows_read = passed + count(f"{source.sql} WHERE NOT coalesce({where}, FALSE)", None)
    reading.left_out("where", reading.summary.rows_read - passed)


def count_left_out(rows: str, reasons: Mapping[str, str], reading: Reading) -> None:
    """`reasons` has a condition for each. A row counts under the first that it meets."""
    found = dict(reading.script.rows("sources/left_out", rows=rows, reasons=reasons))
    for reason in reasons:
        reading.left_out(reason, found.get(reason))


def count_missing(rows: Table, headings: Mapping[str, str], left_out: Iterable[str], reading: Reading) -> None:
    counts = reading.script.row("sources/missing", rows=rows, cells=headings, left_out=left_out)
    reading.summary.missing = {name: int(count) for name, count in zip(headings.values(), counts, strict=True) if count}


def check_basket_counts(rows: Table, basket: Sequence[str], left_out: Sequence[str], reading: Reading) -> None:
    script, column = reading.script, reading.options.basket_count
    values = {"rows": rows, "basket": basket, "left_out": left_out}
    for bad in script.rows("sources/bad_counts", **values) if script.live else []:
        key = ", ".join(map(str, bad[: len(basket)]))
        place = f"the basket {key}" if reading.options.basket else "one row"
        last = "empty" if bad.unfilled else bad.highest
        if bad.lowest is not None and str(bad.lowest) != str(last):
            raise DataError(
                f"`basket_count` must be the same on all rows of a basket, but in {place}, {column} is both "
                f"{bad.lowest} and {last}. It counts whole baskets, and is not for an item's quantity."
            )
        raise DataError(
            f"`basket_count` must be a whole number from 0 up, but in {place}, {column} is {last}. "
            "Correct it, or leave such rows out with `where`."
        )
    script.check("basket_count varies within a basket, or is no whole number from 0 up", "sources/bad_counts", **values)
