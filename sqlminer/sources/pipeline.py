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
from sqlminer.sql import Script, Table
from sqlminer.summary import Summary


@contextmanager
def read_lines(
    source: object, options: Options, script: Script, summary: Summary, precedent: Precedent | None = None
) -> Iterator[Lines]:
    """Lines that stay the same inside the block, or else it ends in an error. `summary` is told what was read."""
    earlier = list(script.owned)
    with start_reading(options, script, summary) as reading:
        reading = replace(reading, precedent=precedent or Precedent())
        item_table = read_item_table(reading)
        lines = lines_of(open_source(source, reading), item_table, reading)
        _drop_stages(script, lines, earlier)
        yield replace(lines, size=summary.rows_read)


def _drop_stages(script: Script, lines: Lines, earlier: list[Table]) -> None:
    needed = [lines.table, lines.labels, lines.ancestors, lines.bins]
    if lines.table.kind == "view":
        # Each stage reads the one before it, so a view needs them back to the last real table.
        for stage in reversed(script.owned[: script.owned.index(lines.table)]):
            needed.append(stage)
            if stage.kind == "table":
                break
    script.drop_all_but([*earlier, *needed])


def lines_of(source: Source, item_table: ItemTable | None, reading: Reading) -> Lines:
    layout = choose_layout(source, reading)
    reading.summary.source, reading.summary.layout = source.name, layout.name
    source = with_types(source, reading)
    rows = select_rows(source, layout, item_table, reading)
    return shape(reshape(rows, source, layout, reading), source, item_table, reading)
