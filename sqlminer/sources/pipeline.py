"""The stages of reading, in order: source, layout, rows, lines, shaping."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlminer.lines import Lines
from sqlminer.options import Options
from sqlminer.sources.cell_types import with_types
from sqlminer.sources.item_table import ItemTable, read_item_table
from sqlminer.sources.layouts import choose_layout
from sqlminer.sources.opening import open_source
from sqlminer.sources.reshaping import reshape
from sqlminer.sources.rows import select_rows
from sqlminer.sources.shaping import shape
from sqlminer.sources.source import Precedent, Reading, Source, start_reading
from sqlminer.sql import Script


@contextmanager
def read_lines(source: object, options: Options, script: Script, precedent: Precedent | None = None) -> Iterator[Lines]:
    """Lines that stay the same inside the block, or else it ends in an error. Their tables are the caller's to drop."""
    script.section("Reading")
    with start_reading(options, script, precedent) as reading:
        with script.scope() as scope:
            item_table = read_item_table(reading)
            lines = lines_of(open_source(source, reading), item_table, reading)
            scope.keep(lines.table, lines.labels, lines.ancestors, lines.bins)
        yield replace(lines, release=reading.watches.close)


def lines_of(source: Source, item_table: ItemTable | None, reading: Reading) -> Lines:
    layout = choose_layout(source, reading)
    reading.account.source, reading.account.layout = source.name, layout.name
    source = with_types(source, reading)
    rows = select_rows(source, layout, item_table, reading)
    return replace(shape(reshape(rows, source, layout, reading), source, item_table, reading), account=reading.account)
