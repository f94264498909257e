"""Files with a basket on each line: ragged CSV, FIMI, SPMF and Mahout's ids.

A line may be of any length, so DuckDB reads it whole and splits it afterwards.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlminer.errors import DataError, flag
from sqlminer.sources.formats.sniffing import COMMENT_MARKS, Form, is_unseen, sniff
from sqlminer.sources.formats.text_files import File, explaining_errors, pin_first_lines
from sqlminer.sources.source import Reading, Source, by_column, is_wanted
from sqlminer.sql import Row, Table

_ODD_LINE = "sources/files/odd_line"


def load_lines(name: str, files: Sequence[File], skip: int, reading: Reading) -> Table:
    paths = defaultdict(list)
    for file in files:
        paths[file.compression].append(file.pattern)
    pin_first_lines(dict.fromkeys(files, skip), reading)
    with explaining_errors(name):
        return reading.script.table("text", "sources/files/lines", paths=paths, skip=skip)


def open_basket_lines(name: str, files: Sequence[File], form: Form, reading: Reading) -> Source:
    script, separator = reading.script, form.separator
    for file in files[1:]:
        _require_same_form(file, form, reading)
    text = load_lines(name, files, form.skip, reading)
    select = f"SELECT 1 FROM {text} HAVING NOT bool_or(contains(line, {script.dialect.literal(separator)}))"
    script.pin_none("the file now has another separator. Mine it again.", select)
    leading = _leading_columns(form, reading)
    lines = {"text": text, "separator": separator, "comments": COMMENT_MARKS if separator == " " else ()}
    integers = not leading and _are_integers(name, form, lines, reading)
    if not integers:
        (_refuse_sequences if separator == " " else _refuse_open_quotes)(name, form, lines, reading)
    mark = re.escape(separator)
    patterns = {"filled": rf'[^\s\pZ"{mark}]', "cell": rf'{mark}( *"(?:[^"]|"")*" *|[^{mark}]*)'}
    view = script.view("split_lines", "sources/files/baskets", integers=integers, leading=leading, **patterns, **lines)
    _note_doubts(files[0].name, form, leading, reading)
    has_names = separator == " " and "@ITEM=" in files[0].start
    labels = reading.table("item_names", "files/spmf_names", text=text) if has_names else None
    rows, sample = None if lines["comments"] else text.rows, by_column(leading, form.rows)
    return Source.of_text(name, view, script, layout="baskets", rows=rows, labels=labels, first_cells=sample)


def _require_same_form(file: File, first: Form, reading: Reading) -> None:
    form = sniff(file, reading.options)
    other_separator = form.separator != first.separator and any(len(row) > 1 for row in form.rows)
    if other_separator or (first.skip and form.header != first.header):
        raise DataError(f"{file.name} has another separator or header than the first file. Narrow the pattern.")


def _are_integers(name: str, form: Form, lines: dict[str, Any], reading: Reading) -> bool:
    """Whether every item is spelt as its integer would be."""
    if not all(re.fullmatch("[0-9]*", cell) for row in form.rows for cell in row):
        return False
    # Anything but digits and separators, a leading zero, more digits than a BIGINT holds, or a space inside a cell.
    odd = rf"[^0-9\s{re.escape(form.separator)}]|\b0[0-9]|[0-9]{{19}}"
    if form.separator != " ":
        odd += "|[0-9] +[0-9]" if form.separator == "\t" else r"|[0-9]\s+[0-9]"
    message = f"{name} has items that are not plain integers"
    return reading.script.pin_none(message, _ODD_LINE, pattern=odd, **lines)


def _refuse_sequences(name: str, form: Form, lines: dict[str, Any], reading: Reading) -> None:
    pattern = r"(^|\s)-[12](\s|$)|^[0-9\s]+:\s*[0-9]"

    def refusal(odd: Row) -> str:
        kind = "utilities after a colon" if ":" in odd.line else "sequences, with -1 and -2 between their itemsets"
        return (
            f"{name} holds {kind} (line {odd.number + form.skip:,}). sqlminer mines plain baskets, and would "
            "take those numbers for items. Give it a file with the items alone."
        )

    reading.script.require(f"{name} holds sequences or utilities", _ODD_LINE, refusal, pattern=pattern, **lines)


def _refuse_open_quotes(name: str, form: Form, lines: dict[str, Any], reading: Reading) -> None:
    mark = re.escape(form.separator)
    # Whole cells, and then one that opens with a quote but has no closing one just before its end.
    whole = rf'( *"([^"]|"")*" *| *([^" {mark}][^{mark}]*)?){mark}'
    pattern = rf'^({whole})* *"([^"]|"")*($|" *[^" {mark}])'

    def refusal(odd: Row) -> str:
        return (
            f"Line {odd.number + form.skip:,} of {name} has a quote that is not closed where its item ends. "
            'An item cannot span lines, and a quote inside quotes is written twice: "5"" nail".'
        )

    reading.script.require("a quote is not closed", _ODD_LINE, refusal, pattern=pattern, holding='"', **lines)


def _leading_columns(form: Form, reading: Reading) -> list[str]:
    """Names for the first cells of each line, if options take them for something other than items."""
    if reading.options.names:
        return list(reading.options.names)
    names = [name or f"column{place}" for place, name in enumerate(form.header or [""] * 9, 1)]
    wanted = [place for place, name in enumerate(names, 1) if is_wanted(name, reading.options)]
    # As in "TID,items" or "Count,Item 1,Item 2".
    if form.header and any(form.header[1:]) and not re.fullmatch(r".*\d|item|product", form.header[0], re.IGNORECASE):
        if not wanted:
            reading.note(f"The header sets the first column, {names[0]}, apart from the items, so it gives none.")
        wanted.append(1)
    return names[: max(wanted, default=0)]


def _note_doubts(name: str, form: Form, leading: Sequence[str], reading: Reading) -> None:
    if form.header and reading.options.header is None:
        reading.note(
            f"The first line of {name} was taken for a header. If it is a basket, give {flag('header', False)}."
        )
    widths = {sum(map(bool, row)) for row in form.rows}
    if len(form.rows) >= 5 and not reading.options.layout and widths == {2}:
        reading.note(
            f"Each line of {name} was read as a basket of two. If it is a basket and one of its items, "
            f"give {flag('basket', 'column1')} {flag('item', 'column2')}."
        )
    if len(form.rows) < 5 or leading or form.separator == " ":
        return
    firsts, others = [row[0] for row in form.rows], {cell for row in form.rows for cell in row[1:]}
    if len(set(firsts)) == len(firsts) and len(others.intersection(firsts)) < len(firsts) / 2:
        column = (form.header or [""])[0] or "column1"
        reading.note(
            f"Each line of {name} starts with a value of its own. If that is an id, give {flag('ignore', column)}."
        )
    elif not form.header and reading.options.header is None and is_unseen(form.rows[0], form.rows[1:]):
        reading.note(
            f'The first line of {name} ("{firsts[0]}") was read as a basket. To skip it, give {flag("header", True)}.'
        )
