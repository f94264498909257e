"""The stages of reading, in order: source, layout, rows, lines, shaping."""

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
from sqlminer.summary import Summary


def read_lines(
    source: object, options: Options, script: Script, summary: Summary, precedent: Precedent | None = None
) -> Lines:
    """Make the lines, and write into `summary` what was read and what was left out."""
    earlier = list(script.owned)
    with start_reading(options, script, summary) as reading:
        reading = replace(reading, precedent=precedent or Precedent())
        item_table = read_item_table(reading)
        lines = lines_of(open_source(source, reading), item_table, reading)
    needed = [lines.table, lines.labels, lines.ancestors, lines.bins]
    if lines.table.kind == "view":
        # Each stage reads the one before it, so a view needs them back to the last real table.
        for stage in reversed(script.owned[: script.owned.index(lines.table)]):
            needed.append(stage)
            if stage.kind == "table":
                break
    script.drop_all_but([*earlier, *needed])
    return replace(lines, size=summary.rows_read)


def lines_of(source: Source, item_table: ItemTable | None, reading: Reading) -> Lines:
    layout = choose_layout(source, reading)
    reading.summary.source, reading.summary.layout = source.name, layout.name
    source = with_types(source, reading)
    rows = select_rows(source, layout, item_table, reading)
    return shape(reshape(rows, source, layout, reading), source, item_table, reading)
