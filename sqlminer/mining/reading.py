"""The only steps that read the source: segments, items and baskets."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlminer.lines import Lines, require_items
from sqlminer.mining.counting import Counter, PartnerCounter, Shape, choose_counter
from sqlminer.options import Options
from sqlminer.sql import Script, Table

_ARRAY_BITS = 23
#: Given the segments and the line counts of the items in play, the segments with the thresholds to start from.
Start = Callable[[Table, Table], Table]


@dataclass(frozen=True)
class Reading:
    segments: Table
    line_counts: Table
    items: Table
    counter: Counter
    #: With targets, `counter` sees only the baskets that hold one. This names their option, and counts all baskets.
    target_option: str | None = None
    full_counter: Counter | None = None


def count_segments(script: Script, lines: Lines, options: Options) -> tuple[Table, Table]:
    """The segments with their N and thresholds, and each item's number of lines."""
    # Where basket keys are dense whole numbers, DuckDB can then tick them off in an array.
    with script.setting("perfect_ht_threshold", _ARRAY_BITS if lines.size > 2**_ARRAY_BITS else None):
        segments = script.table(
            "segments",
            "segments/segments",
            lines=lines,
            min_support=options.min_support,
            least_count=options.least_count,
            min_baskets=options.min_baskets,
        )
    return segments, script.table("line_counts", "items/line_counts", lines=lines, segments=segments)


def read_baskets(script: Script, lines: Lines, options: Options, start: Start | None = None) -> Reading:
    segments, line_counts = count_segments(script, lines, options)
    named_items = {
        option: require_items(script, option, names, line_counts, lines.labels, lines.attributes)
        for option in ("containing", "consequent", "antecedent")
        if (names := getattr(options, option))
    }
    target_option = next(iter(named_items), None)
    searched, beside_targets = lines, None
    if target_option:
        table = script.table("target_lines", "items/target_lines", lines=lines, targets=named_items[target_option])
        searched = replace(lines, table=table)
        beside_targets = script.table("target_counts", "items/line_counts", lines=searched, segments=segments)
    if start:
        segments = start(segments, beside_targets or line_counts)
    # Any other item could only show that a set is not closed or maximal.
    sides_only = options.antecedent and options.consequent and options.itemset_kind not in ("closed", "maximal")
    items = script.table(
        "items",
        "items/items",
        lines=lines,
        segments=segments,
        line_counts=line_counts,
        beside_targets=beside_targets,
        named_items=named_items,
        only=named_items["antecedent"] + named_items["consequent"] if sides_only else None,
    )
    shape = measure_shape(script, items, segments)
    make = PartnerCounter if options.closed_per_item else choose_counter(options.counting, shape)
    if not target_option:
        return Reading(segments, line_counts, items, make(script, lines, items, shape))
    counter = make(script, searched, items, _shrunk(shape, searched.table.rows), prefix="target_")
    full_counter = None if options.closed_per_item else make(script, lines, items, shape)
    return Reading(segments, line_counts, items, counter, target_option, full_counter)


def measure_shape(script: Script, items: Table, segments: Table) -> Shape | None:
    return Shape(*script.row("items/shape", items=items, segments=segments)) if script.live else None


def _shrunk(shape: Shape | None, line_count: int | None) -> Shape | None:
    return replace(shape, line_count=min(shape.line_count, line_count or 0)) if shape else None
