"""The table with a row per item, and which of `level` and `label` it answers."""

from dataclasses import dataclass, replace

from sqlminer.errors import DataError, UsageError, flag
from sqlminer.options import Options
from sqlminer.sources.opening import open_source
from sqlminer.sources.source import Reading, Source, fold, listed
from sqlminer.sources.user_fields import column_field
from sqlminer.sql import Table


@dataclass(frozen=True)
class ItemTable:
    name: str
    #: Columns code (as text), the `levels`, and label if it `has_label`.
    table: Table
    levels: tuple[str, ...]
    has_label: bool


def ancestor_levels(options: Options) -> dict[str, str]:
    """The levels above the item, by our name for their column."""
    itself = {fold(name) for name in (options.item or "item", options.item_key) if name}
    names = {fold(name): name for name in options.level if fold(name) not in itself}
    return {f"level_{number}": name for number, name in enumerate(names.values(), 1)}


def mines_items(options: Options) -> bool:
    """Whether the items themselves are among the levels."""
    return len({fold(name) for name in options.level}) != len(ancestor_levels(options)) or not options.level


def source_levels(item_table: ItemTable | None, reading: Reading) -> dict[str, str]:
    answered = item_table.levels if item_table else ()
    return {alias: name for alias, name in ancestor_levels(reading.options).items() if alias not in answered}


def read_item_table(reading: Reading) -> ItemTable | None:
    options, script = reading.options, reading.script
    if not mines_items(options):
        reading.refuse(["label"], f"it names the items, which {flag('level')} replaces with their groups")
    if options.item_table is None:
        return None
    if not options.label and not ancestor_levels(options):
        raise UsageError(
            f"{flag('item_table')} has no effect without {flag('level')} or {flag('label')}. Name the column to take "
            "from it."
        )
    # The reading options describe the source. Naming the columns lets a file's header be found.
    hints = Options(db=options.db, layout="attributes", level=options.level, label=options.label, item=options.item_key)
    source = open_source(options.item_table, replace(reading, options=hints))
    wanted = ancestor_levels(options) | ({"label": options.label} if options.label else {})
    found = {alias: column for alias, name in wanted.items() if (column := source.find(name))}
    if not found:
        source.column(next(iter(wanted.values())), "level" if ancestor_levels(options) else "label")
    fields = {
        alias: column_field(column, source, ("", *options.missing), as_text=True)
        for alias, column in ({"code": source.column(_key(source, options), "item_key")} | found).items()
    }
    table = reading.table("item_table", "shaping/item_table", source=source.sql, fields=fields)
    levels = tuple(alias for alias in found if alias != "label")
    if levels:
        script.require(
            "item_table puts an item in two groups",
            "sources/shaping/item_twice",
            lambda twice: (
                f'{source.name} puts the item "{twice.code}" in more than one group. '
                f"{flag('item_table')} needs one row per item: remove the other, or check {flag('item_key')}."
            ),
            table=table,
            levels=levels,
        )
    return ItemTable(source.name, table, levels, "label" in found)


def _key(source: Source, options: Options) -> str:
    if options.item_key:
        return options.item_key
    for name in (options.item, "item"):
        if name and source.find(name):
            return name
    names = [column.name for column in source.columns or []]
    raise DataError(
        f"Which column of {source.name} ({listed(names, 20)}) holds the item? Give {flag('item_key', names[0])}."
    )
