"""An Excel workbook: the chosen rows, then the result's other views, then the summary."""

import datetime
import math
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow.parquet
import xlsxwriter

from sqlminer.errors import DataError, GuardError, flag
from sqlminer.output.copying import copy
from sqlminer.output.glossary import MEANINGS, settings
from sqlminer.results.emptiness import why_no_rules
from sqlminer.results.query import Query
from sqlminer.results.run import Run

#: Excel's limits: rows under the heading, characters in a cell, and the first whole number that it rounds.
MOST_ROWS, MOST_CHARACTERS, ROUNDED = 1_048_575, 32_767, 10**15
_ELSEWHERE = "write a .csv or .parquet file"
#: By a part of the column's name, so that new_confidence looks like confidence.
_NUMBER_FORMATS = {
    "count": "#,##0",
    "baskets": "#,##0",
    "support": "0.00%",
    "confidence": "0.0%",
    "lift": "#,##0.00",
    "conviction": "#,##0.00",
    "fisher_p": "0.00E+00",
}
_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3A5F"}


def write_workbook(shown: Query, path: Path, full_sql: bool) -> None:
    """`path` lies in a scratch folder, which also takes the files that keep memory flat."""
    if (total := len(shown)) > MOST_ROWS:
        raise DataError(
            f"{_too_many(total, shown)} Narrow them with {flag('filter')} or {flag('limit')}, or {_ELSEWHERE}."
        )
    run = shown.run
    others = [name for name in ("rules", "itemsets", "segments") if name in run.views and name != shown.name]
    book = _Workbook(path)
    book.add_rows(shown, total)
    for name in others:
        if name != "segments" or run.lattice.segment_names:
            book.add_view(run, name)
    book.add_summary(shown, full_sql)
    book.close()


class _Workbook:
    def __init__(self, path: Path) -> None:
        self.scratch = path.with_name("sheet")
        options = {"constant_memory": True, "tmpdir": path.parent, "remove_timezone": True, "use_zip64": True}
        self.book = xlsxwriter.Workbook(path, options)
        self.style = cache(lambda **properties: self.book.add_format(properties))

    def add_view(self, run: Run, name: str) -> None:
        """A view that was not asked for. If it is too large, its sheet says so."""
        try:
            rows = Query.of(run, name)
        except GuardError as error:
            self._add_sheet(name).write_string(0, 0, str(error))
            return
        if (total := len(rows)) <= MOST_ROWS:
            self.add_rows(rows, total)
        else:
            advice = f"To get them, show the {name} and {_ELSEWHERE}."
            self._add_sheet(name).write_string(0, 0, f"{_too_many(total, rows)} {advice}")

    def add_rows(self, relation: Query, total: int) -> None:
        sheet = self._add_sheet(relation.name)
        columns = _columns(relation)
        copy(relation, "sheet", self.scratch)
        with pyarrow.parquet.ParquetFile(self.scratch) as file:
            styles, first = [], next(file.iter_batches(500), None)
            for place, (heading, name) in enumerate(columns.items()):
                sample = first[name].to_pylist() if first else []
                widest = max((len(value) for value in sample if isinstance(value, str)), default=0)
                style = _style(name, sample, is_segment=name in relation.run.lattice.segment_names)
                styles.append(self.style(**style))
                sheet.set_column(place, place, min(max(widest + 3, len(heading) + 4, len(style["num_format"]) + 3), 70))
                _write(sheet, 0, place, heading, self.style(**_HEADING))
            for number, row in enumerate(_rows(file, list(columns.values())), 1):
                for place, value in enumerate(row):
                    _write(sheet, number, place, value, styles[place])
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, total, len(columns) - 1)

    def add_summary(self, shown: Query, full_sql: bool) -> None:
        summary, sheet = shown.run.summary, self.book.add_worksheet("Summary")
        notes = dict.fromkeys(filter(None, [*summary.notes, why_no_rules(shown.run)]))
        levels = [(level.length, level.candidates, level.pruned, level.frequent) for level in summary.levels]
        sections: dict[tuple[str, ...], list[Any]] = {
            ("What was mined",): [(fact,) for fact in summary.facts()],
            ("Notes",): [(note,) for note in notes],
            ("Option", "Value"): [(name, value[:MOST_CHARACTERS]) for name, value in settings(shown, full_sql).items()],
            ("Length", "Candidates", "Pruned", "Frequent"): levels,
            ("Column", "Meaning"): [(name, meaning) for name, meaning in MEANINGS.items() if name in shown.columns],
            ("The SQL that ran",): [
                (line[:MOST_CHARACTERS],) for line in (shown.run.write_script() if full_sql else "").splitlines()
            ],
        }
        sheet.hide_gridlines(2)
        sheet.set_column(0, 3, 22)
        number = 0
        for headings, rows in sections.items():
            for row in [(*headings, " ", " ", " ")[:4], *rows, ()] if rows else []:
                style = _HEADING if row[:1] == headings[:1] else {"align": "left", "num_format": "#,##0"}
                for place, value in enumerate(row):
                    _write(sheet, number, place, value, self.style(**style))
                number += 1

    def close(self) -> None:
        try:
            self.book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError behind it

    def _add_sheet(self, view: str) -> Any:
        return self.book.add_worksheet(view.replace("_", " ").capitalize())


def _columns(relation: Query) -> dict[str, str]:
    """The column under each heading. Names take the place of codes, which go last."""
    names = relation.columns
    named = [name for name in names if f"{name}_text" in names]
    columns = {name: f"{name}_text" if name in named else name for name in names}
    for name in named:
        del columns[f"{name}_text"]
    return columns | {f"{name}_codes": name for name in named if relation.run.lattice.labelled}


def _rows(file: pyarrow.parquet.ParquetFile, names: list[str]) -> Iterator[tuple[Any, ...]]:
    for batch in file.iter_batches(10_000):
        yield from zip(*(batch[name].to_pylist() for name in names), strict=True)


def _style(name: str, sample: list[Any], is_segment: bool) -> dict[str, str]:
    value = next((value for value in sample if value is not None), None)
    if isinstance(value, datetime.date):
        return {"num_format": "yyyy-mm-dd" + " hh:mm:ss" * isinstance(value, datetime.datetime)}
    if isinstance(value, str):
        return {"num_format": "@"}  # so that it stays text when the cell is edited
    if is_segment:
        return {"num_format": "General"}
    usual = "0.0000" if isinstance(value, float) else "General"
    return {
        "num_format": next((form for part, form in _NUMBER_FORMATS.items() if part in name), usual),
        "align": "right",
    }


def _write(sheet: Any, row: int, column: int, value: Any, style: Any) -> None:
    if value is None:
        return
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value, style)
    elif isinstance(value, float | int | Decimal) and (
        math.isfinite(value) if isinstance(value, float) else -ROUNDED < value < ROUNDED
    ):
        sheet.write_number(row, column, value, style)
    elif isinstance(value, datetime.date) and value.year >= 1900:
        sheet.write_datetime(row, column, value, style)
    else:
        _write_text(sheet, row, column, "∞" if value == math.inf else str(value), style)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    """Never `sheet.write`, which would make formulas and links."""
    if len(text) > MOST_CHARACTERS:
        raise DataError(
            f"Row {row:,} of {sheet.name} has a cell of {len(text):,} characters, and Excel holds "
            f"{MOST_CHARACTERS:,}. Leave it out with {flag('filter')}, or {_ELSEWHERE}."
        )
    if text.startswith("<r>"):
        # XlsxWriter would take this for its own markup. In pieces it stays text.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


def _too_many(total: int, relation: Query) -> str:
    return f"There are {total:,} {relation.name.replace('_', ' ')}, and an Excel sheet holds {MOST_ROWS:,} rows."
