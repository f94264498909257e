"""Keeping a basket in one segment where only some of its lines name the segment, as in shop exports."""

from collections.abc import Mapping, Sequence

from sqlminer.errors import flag
from sqlminer.sources.source import Reading, Source
from sqlminer.sources.user_fields import Field
from sqlminer.sql import Table


def whole_baskets(
    rows: Table, source: Source, fields: Mapping[str, Field], keys: Sequence[str], reading: Reading
) -> Table:
    script, key_sql = reading.script, {fields[key].sql for key in keys}
    segments = [name for name, field in fields.items() if name.startswith("segment_") and field.sql not in key_sql]
    if not segments:
        return rows
    values = {"fields": fields, "keys": keys, "segments": segments}
    if not script.pin_none("some lines now lack a segment. Mine again.", "sources/segments/blank", rows=rows, **values):
        # `where` may drop the very line that has the value. But it may also shield an expression from bad values.
        unfiltered = [name for name in segments if reading.options.where and not fields[name].sql.startswith("(")]
        rows = reading.table(
            "filled_rows", "segments/filled", rows=rows, source=source.sql, unfiltered=unfiltered, **values
        )
    if (split := script.probe_row("sources/segments/split", rows=rows, **values)) and split.baskets:
        reading.note(
            f"Baskets whose lines lie in several segments, and which were split between them: {split.baskets:,}. "
            f"If each segment numbers its own baskets, add its column to {flag('basket')}."
        )
    return rows
