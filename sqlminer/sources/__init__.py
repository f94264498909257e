"""From a table, a query, a file or a frame to lines."""

from sqlminer.lines import Lines
from sqlminer.options import Options
from sqlminer.sql import Script, user_sql
from sqlminer.summary import Summary


def read_lines(source: object, options: Options, script: Script, summary: Summary) -> Lines:
    """Make the lines, and write into `summary` what was read and what was left out."""
    summary.source, summary.layout = str(source), "long"
    table = script.view(
        "lines", "sources/long", source=user_sql.table_name(str(source), script.dialect), options=options
    )
    return Lines(table, segment_names=options.segment_by, weighted=bool(options.basket_count))
