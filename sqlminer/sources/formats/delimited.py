"""Loading CSV and its kin into DuckDB, as trimmed text that keeps its spelling."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlminer.errors import DatabaseError, DataError, UsageError, flag
from sqlminer.options import Options
from sqlminer.sources import cells
from sqlminer.sources.formats.basket_files import open_basket_lines
from sqlminer.sources.formats.sniffing import Form, sniff
from sqlminer.sources.formats.text_files import File, explaining_errors, pin_first_lines, text_of
from sqlminer.sources.source import Reading, Source, by_column, fold, is_wanted, listed, no_such_column
from sqlminer.sql import Column, Table


@dataclass(frozen=True)
class Part:
    """What one call of read_csv needs to know, beside its files."""

    separator: str
    skip: int
    names: tuple[str, ...]
    compression: str


def open_delimited(name: str, files: Sequence[File], reading: Reading) -> Source:
    options = reading.options
    form = sniff(files[0], options)
    if form.titles:
        reading.note(f'{files[0].name}: the lines above the data were skipped, from "{form.titles[0][0]}" on.')
    if form.is_baskets:
        return open_basket_lines(name, files, form, reading)
    if not form.header and not options.names and options.header is None:
        reading.note(
            f"{files[0].name} seems to have no header. Name its columns with {flag('names')}, or give {flag('header')}."
        )
    headings = _headings(form, reading)
    names = unique_names(headings)
    sample = by_column(names, form.rows)
    # The other files follow the first, though their columns may come in another order.
    same = replace(options, layout="long", header=bool(form.header), columns=form.header or ())
    forms = [form, *(sniff(file, same) for file in files[1:])]
    parts = [_part(file, each, names, reading) for file, each in zip(files, forms, strict=True)]

    is_long = bool(options.basket and options.item)
    values = _long_columns(name, names, form, options) if is_long else _wide_columns(sample, options)
    pin_first_lines({file: part.skip for file, part in zip(files, parts, strict=True)}, reading)
    try:
        table = _load(name, files, parts, values, reading)
    except DatabaseError as error:
        if "CSV" not in str(error):
            raise
        copies = [_regular_copy(file, part, reading) for file, part in zip(files, parts, strict=True)]
        table = _load(name, copies, [Part(",", 0, part.names, "uncompressed") for part in parts], values, reading)
    if not table.rows:
        raise DataError(f"{name} has one line ({listed(names)}) and no rows below it. Check the export that made it.")
    # A long table has only the columns that options use, but messages name them all.
    facts: dict[str, Any] = {"columns": [Column(column, "text", "VARCHAR") for column in names], "first_cells": sample}
    facts |= {"decimal_comma": form.separator == ";", "headings": dict(zip(names, headings, strict=True))}
    return Source.of_text(name, table, reading.script, numbered=not is_long, **facts)


def _long_columns(name: str, names: Sequence[str], form: Form, options: Options) -> dict[str, Any]:
    """What to load of a row per item: only the columns that options use."""
    for option, wanted in [*(("basket", key) for key in options.basket), ("item", options.item or "")]:
        if fold(wanted) not in map(fold, names):
            raise no_such_column(wanted, option, name + " (which has no header)" * (not form.header), names)
    columns = [column for column in names if is_wanted(column, options)]
    headings = dict(zip(names, form.header or [], strict=False))
    header = {column: headings[column] for column in columns[:2] if headings}
    return {"columns": columns, "as_is": (), "numbered": False, "header": header}


def _wide_columns(sample: dict[str, list[str]], options: Options) -> dict[str, Any]:
    """What to load of a row per basket. One-hot cells are trimmed later, and only the few that need it."""
    flags = {name for name in sample if cells.are_flags(sample[name]) and not is_wanted(name, options)}
    is_onehot = options.layout == "onehot" or (not options.layout and len(flags) > len(sample) * 0.9)
    return {"columns": list(sample), "as_is": flags if is_onehot else (), "numbered": True, "header": {}}


def unique_names(headings: Sequence[str]) -> list[str]:
    """Names for SQL, to which Milk and milk are the same."""
    names: dict[str, str] = {}
    for place, heading in enumerate(headings, 1):
        name = f"{heading}_{place}" if fold(heading) in names else heading
        names[fold(name)] = name
    return list(names.values())


def _headings(form: Form, reading: Reading) -> list[str]:
    given = reading.options.names
    if given and len(given) != form.width:
        raise UsageError(
            f"{flag('names')} has {len(given)} names, but the file has {form.width} columns. Give one for each."
        )
    header = given or form.header or [""] * form.width
    return [" ".join(name.split()) or f"column{place}" for place, name in enumerate(header[: form.width], 1)]


def _part(file: File, form: Form, names: Sequence[str], reading: Reading) -> Part:
    own = unique_names(_headings(form, reading))
    spelling = {fold(name): name for name in names}
    if odd := sorted(spelling.keys() ^ set(map(fold, own))):
        raise DataError(
            f"The columns of {file.name} differ from the first file's, in {listed(odd)}. Narrow the pattern."
        )
    return Part(form.separator, form.skip, tuple(spelling[fold(name)] for name in own), file.compression)


def _load(name: str, files: Sequence[File], parts: Sequence[Part], values: dict[str, Any], reading: Reading) -> Table:
    paths = defaultdict(list)
    for file, part in zip(files, parts, strict=True):
        paths[part].append(file.pattern)
    with explaining_errors(name):
        return reading.table("cells", "files/csv", parts=paths, **values)


def _regular_copy(file: File, part: Part, reading: Reading) -> File:
    """Mend what is harmless, such as mixed line ends or a line of spaces, and name the first line that is not."""
    copy, width, bad = reading.scratch_file(), len(part.names), []
    with text_of(file) as text, copy.open("w", encoding="utf-8", newline="") as target:
        rows = csv.reader(text, delimiter=part.separator, skipinitialspace=True, strict=True)
        write, line = csv.writer(target, lineterminator="\n").writerow, 0
        try:
            for place, row in enumerate(rows):
                row = [cell.strip() for cell in row]
                if place >= part.skip and any(row):
                    if len(row) < width or any(row[width:]):
                        bad.append((line + 1, len(row)))
                    write(row[:width])
                line = rows.line_num
        except csv.Error as error:
            raise DataError(
                f"Line {line + 1:,} of {file.name} has a quote that is not closed where its cell ends. "
                'Inside a quoted cell, write a quote twice: "5"" nail".'
            ) from error
    if bad:
        others = f" Other such lines: {listed(f'{line:,}' for line, _ in bad[1:])}." * (len(bad) > 1)
        raise DataError(
            f"Line {bad[0][0]:,} of {file.name} has {bad[0][1]} cells where the table has {width}.{others} Correct or "
            f"remove it; a value that holds {part.separator!r} needs quotes. If each line is a basket, give "
            f"{flag('layout', 'baskets')}; if the cells are split wrongly, {flag('separator')}."
        )
    return File(file.name, copy, temporary=True)
