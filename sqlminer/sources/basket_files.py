"""Files with a basket on each line: ragged CSV, FIMI, SPMF and Mahout's ids.

A line may be of any length, so DuckDB reads it whole and splits it afterwards.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from sqlminer.errors import DataError
from sqlminer.sources.sniffing import COMMENT_MARKS, Form
from sqlminer.sources.source import Reading, Source, by_column, is_wanted
from sqlminer.sources.text_files import File, explaining_errors
from sqlminer.sql import Table

_PLAIN_INTEGER = "(0|[1-9][0-9]{0,17})"


def load_lines(name: str, files: Sequence[File], skip: int, reading: Reading) -> Table:
    paths = defaultdict(list)
    for file in files:
        paths[file.compression].append(file.pattern)
    with explaining_errors(name):
        return reading.script.table(f"text_{len(reading.script.owned)}", "sources/files/lines", paths=paths, skip=skip)


def open_basket_lines(name: str, files: Sequence[File], form: Form, reading: Reading) -> Source:
    script, separator = reading.script, form.separator
    text = load_lines(name, files, form.skip, reading)
    leading = _leading_columns(form, reading)
    marks = re.escape(separator) if separator != " " else r"\t"
    values = {"text": text, "separator": separator, "comments": COMMENT_MARKS if separator == " " else ()}
    integers = all(re.fullmatch(f"{_PLAIN_INTEGER}?", cell) for row in form.rows for cell in row)
    # Anything but digits and separators, a leading zero, more digits than a BIGINT holds, or a space inside a cell.
    not_plain = rf"[^0-9 {marks}]|\b0[0-9]|[0-9]{{19}}" + "|[0-9] +[0-9]" * (separator != " ")
    if integers and not leading:
        integers = not script.rows("sources/files/odd_line", pattern=not_plain, **values)
    if integers := integers and not leading:
        script.check(
            f"{name} now has items that are not plain integers", "sources/files/odd_line", pattern=not_plain, **values
        )
    elif separator == " ":
        for odd in script.rows("sources/files/odd_line", pattern=r"(^|\s)-[12](\s|$)|[0-9]\s*:\s*[0-9]", **values):
            kind = "utilities after a colon" if ":" in odd.line else "sequences, with -1 and -2 between their itemsets"
            raise DataError(
                f"{name} holds {kind} (line {odd.number + form.skip:,}). sqlminer mines plain baskets, and would "
                "take those numbers for items. Give it a file with the items alone."
            )
    if not integers and separator != " ":
        # Whole cells, and then one that opens with a quote but has no closing one just before its end.
        whole = rf'( *"([^"]|"")*" *| *([^" {marks}][^{marks}]*)?){marks}'
        unclosed = rf'^({whole})* *"([^"]|"")*($|" *[^" {marks}])'
        for odd in script.rows("sources/files/odd_line", pattern=unclosed, holding='"', **values):
            raise DataError(
                f"Line {odd.number + form.skip:,} of {name} has a quote that is not closed where its item ends. "
                'An item cannot span lines, and a quote inside quotes is written twice: "5"" nail".'
            )
    table = script.view(
        f"baskets_{len(script.owned)}",
        "sources/files/baskets",
        integers=integers,
        leading=leading,
        filled=rf'[^\s\pZ"{marks}]',
        cell=rf'{re.escape(separator)}( *"(?:[^"]|"")*" *|[^{re.escape(separator)}]*)',
        **values,
    )
    _note_doubts(files[0].name, form, leading, reading)
    source = Source(name, table.sql, script.dialect, script.columns(f"SELECT * EXCLUDE (sqlminer_row) FROM {table}"))
    source.layout, source.stable, source.numbered, source.untyped = "baskets", True, True, True
    source.first_cells = by_column(leading, form.rows)
    if separator != " ":
        source.rows = text.rows
    elif re.search(r"^@ITEM=", files[0].start, re.MULTILINE):
        source.labels = script.table("item_names", "sources/files/spmf_names", text=text)
    return source


def _leading_columns(form: Form, reading: Reading) -> list[str]:
    """Names for the first cells of each line, if options take them for something other than items."""
    if reading.options.names:
        return list(reading.options.names)
    names = form.header or [f"column{place}" for place in range(1, 10)]
    names = [name or f"column{place}" for place, name in enumerate(names, 1)]
    return names[: max((place for place, name in enumerate(names, 1) if is_wanted(name, reading.options)), default=0)]


def _note_doubts(name: str, form: Form, leading: Sequence[str], reading: Reading) -> None:
    if form.header and reading.options.header is None:
        reading.note(f"The first line of {name} was taken for a header. If it is a basket, give `header=False`.")
    if len(form.rows) < 5 or leading or form.separator == " ":
        return
    firsts, others = [row[0] for row in form.rows], {cell for row in form.rows for cell in row[1:]}
    if len(set(firsts)) == len(firsts) and len(others.intersection(firsts)) < len(firsts) / 2:
        column = form.header[0] if form.header and form.header[0] else "column1"
        reading.note(f'Each line of {name} starts with a value of its own. If that is an id, give `ignore="{column}"`.')
    elif not form.header and reading.options.header is None:
        if not {cell for row in form.rows[1:] for cell in row if cell}.intersection(form.rows[0]):
            reading.note(
                f'The first line of {name} ("{firsts[0]}") was read as a basket. To skip it, give `header=True`.'
            )
