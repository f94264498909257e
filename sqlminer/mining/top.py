"""Where the search for the top itemsets starts, and where it starts again if that was too high."""

from collections.abc import Mapping
from math import inf, isqrt

from sqlminer.lines import Lines
from sqlminer.mining.guards import Overflow
from sqlminer.options import Options
from sqlminer.sql import Row, Script, Table

_MOST_OVERSHOOTS, _MOST_OVERFLOWS = 3, 8
#: By how much each further attempt divides the odds that a basket holds an itemset. The last goes all the way down.
#: Where pairs can fill the top they cut the count at once, so a low start costs little and the steps are long.
_LONG_STEPS, _SHORT_STEPS = (3, 9), (2, 2, 4, 16)


class TopPlan:
    """Each attempt starts at a guessed count and raises it as it goes. Only a guess that is too high costs another."""

    def __init__(self, script: Script, options: Options, lines: Lines, floors: Mapping[int, int]) -> None:
        self.script, self.options, self.lines = script, options, lines
        self.top = options.top or 0
        #: All by segment id.
        self.starts: dict[int, int] | None = None
        self.floors = dict(floors)
        self.too_high: dict[int, int] = {}
        self._overshoots = self._overflows = 0
        self._is_late = options.min_length > 2 or bool(options.itemset_kind)
        self._steps = iter(_SHORT_STEPS if self._is_late else _LONG_STEPS)
        self._ties_dropped: set[int] = set()

    @property
    def is_guess(self) -> bool:
        """Otherwise the attempt starts from the floor."""
        return bool(self.starts or self.floors)

    def start(self, segments: Table, line_counts: Table) -> Table:
        if self.starts is None:
            place = max(8, 2 * self.options.min_length) if self._is_late else min(self.top + 1, 30 * isqrt(self.top))
            rows = self._ranked(segments, line_counts, "line_count", place)
            # Where baskets repeat items, an item has more lines than there are baskets.
            self.starts = {row.id: min(row.ranked_count, row.baskets) for row in rows if row.ranked_count}
        values = {"segments": segments, "lines": self.lines, "starts": self.starts, "floors": self.floors}
        return self.script.table("segments_at_start", "top/start", **values)

    def lower(self, unfilled: list[Row], segments: Table, items: Table, all_pairs: Table | None) -> None:
        assert self.starts is not None
        pairs = self._ranked(segments, all_pairs, "count", self.top, items) if all_pairs else []
        certain = {row.id: row.ranked_count for row in pairs}
        divisor = next(self._steps, inf)
        for row in unfilled:
            self.too_high[row.id] = row.min_count
            # Near N, each step down multiplies the itemsets. A step in the odds is small there.
            whole = row.baskets * 1.02 + 1
            odds = row.min_count / (whole - row.min_count) / divisor
            self.starts[row.id] = min(certain.get(row.id) or int(whole * odds / (1 + odds)), row.min_count - 1)

    def rise_above(self, overflow: Overflow) -> None:
        """Plan another attempt that stays within the guards, or give up."""
        row, starts = overflow.segment, self.starts or {}
        self.starts, floor = starts, (overflow.tied_at or row.min_count) + 1
        self._overflows += 1
        if self._overflows > _MOST_OVERFLOWS:
            raise overflow
        if overflow.tied_at or (row.is_filled and row.id not in self._ties_dropped):
            if not overflow.tied_at:
                self._ties_dropped.add(row.id)
            self.floors[row.id] = floor
            starts[row.id] = max(starts.get(row.id, 1), floor)
        elif not row.is_filled and self._overshoots < _MOST_OVERSHOOTS and self.too_high.get(row.id, 0) > floor:
            self._overshoots += 1
            starts[row.id] = (floor + self.too_high[row.id]) // 2
        else:
            raise overflow

    def _ranked(self, segments: Table, counts: Table, column: str, place: int, items: Table | None = None) -> list[Row]:
        values = {"segments": segments, "counts": counts, "column": column, "place": place, "items": items}
        return self.script.probe("top/ranked_counts", **values) or []
