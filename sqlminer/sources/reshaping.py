"""From rows that are whole baskets to lines, for each layout but long."""

from dataclasses import replace

from sqlminer.errors import flag
from sqlminer.sources import cells
from sqlminer.sources.layouts import Layout
from sqlminer.sources.rows import COLLATION, Rows
from sqlminer.sources.source import Reading, Source, listed
from sqlminer.sources.suggestions import is_many_numbers, is_mostly_distinct
from sqlminer.sources.user_fields import Field
from sqlminer.sql import Table

# An item of a list in brackets: in double quotes, in single quotes, or bare.
_LIST_ENTRY = r""""(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[^ ,"'][^,]*"""


def reshape(rows: Rows, source: Source, layout: Layout, reading: Reading) -> Rows:
    steps = {"baskets": _baskets, "onehot": _onehot, "attributes": _attributes}
    return rows if layout.name == "long" else steps[layout.name](rows, source, layout, reading)


def _baskets(rows: Rows, source: Source, layout: Layout, reading: Reading) -> Rows:
    kinds = {column.element if layout.lists == "array" else source.spelt(column).kind for column in layout.columns}
    split = layout.lists in ("separated", "bracketed")
    is_text = split or kinds == {"text"} or (layout.lists is None and (len(kinds) > 1 or source.columns is None))
    missing = ("", *reading.options.missing) if is_text or source.columns is None else reading.options.missing
    item = Field("trim(cell)" if split else "cell", is_text, cast=is_text and layout.lists == "array", missing=missing)
    table = reading.table("lines", "layouts/baskets", rows=rows, layout=layout, item=item, entry=_LIST_ENTRY)
    if source.columns is None and not is_text:
        reading.script.require(COLLATION, "sources/collation", rows=table, columns=["item"])
    return rows.moved_to(table)


def _onehot(rows: Rows, source: Source, layout: Layout, reading: Reading) -> Rows:
    script = reading.script
    kinds = {source.spelt(column).kind for column in layout.columns}
    one_type = len({source.spelt(column).type for column in layout.columns}) == 1
    if one_type and kinds == {"boolean"}:
        return rows.moved_to(script.table("lines", "sources/layouts/onehot", rows=rows, marked=None))
    blank = 0 if one_type and kinds <= {"integer", "number"} else layout.blank
    absent = [*cells.ABSENT, *(each.lower() for each in reading.options.missing)]
    values = {"blank": blank, "present": cells.PRESENT, "absent": absent}
    marked = reading.table("marked_cells", "layouts/marked_cells", rows=rows, **values)
    script.require(
        "a one-hot cell is neither yes, no nor a quantity",
        "sources/layouts/odd_cell",
        lambda odd: (
            f'The column {odd.heading} of {source.name} holds "{odd.odd}", which is neither yes, no nor a quantity. '
            f"Give {flag('missing', odd.odd)} if it means no, {flag('ignore', odd.heading)} if the column is no item, "
            f"or {flag('layout', 'attributes')} if its values are."
        ),
        marked=marked,
    )
    return rows.moved_to(script.table("lines", "sources/layouts/onehot", rows=rows, marked=marked))


def _attributes(rows: Rows, source: Source, layout: Layout, reading: Reading) -> Rows:
    ranges = {cell: _quantile_bins(rows, cell, reading) for cell, bins in rows.bins.items() if bins.quantiles}
    edges = reading.table("bins", "layouts/bin_edges", rows=rows, ranges=ranges) if ranges else None
    missing_is_item = reading.options.on_missing == "item"
    table = reading.table("lines", "layouts/attributes", rows=rows, ranges=ranges, missing_is_item=missing_is_item)
    if source.columns is not None:
        sample = source.sample(reading)
        unbinned = [each.name for cell, each in zip(rows.cells, layout.columns, strict=True) if cell not in rows.bins]
        if numbers := [name for name in unbinned if is_many_numbers(sample[name])]:
            reading.note(
                f"Each number in {listed(numbers, 8)} is an item of its own. For ranges, give "
                f"{flag('bins', numbers[0] + '=4')}."
            )
        if ids := [name for name in unbinned if is_mostly_distinct(sample[name])]:
            reading.note(
                f"Most rows have a value of their own in {listed(ids)}. If it is an id, give {flag('ignore', ids[0])}."
            )
    return Rows(replace(rows.lines, table=table, attributes=tuple(rows.cells.values()), bins=edges))


def _quantile_bins(rows: Rows, cell: str, reading: Reading) -> Table:
    script, name, edges = reading.script, f"bins_of_{cell}", reading.precedent.bins
    if not edges:
        return script.table(name, "sources/layouts/quantiles", rows=rows, cell=cell, parts=rows.bins[cell].quantiles)
    return script.table(name, "sources/layouts/earlier_bins", rows=rows, cell=cell, edges=edges)
