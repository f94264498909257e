"""Stopping a run as soon as it is certain to find more than anyone can use, and saying why."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import comb

from sqlminer.errors import GuardError
from sqlminer.lines import Lines
from sqlminer.mining.counting import Counter, SparseCounter
from sqlminer.mining.lattice import LevelTables
from sqlminer.options import Options
from sqlminer.sql import Row, Script, Table

_LONGEST_SUMMED = 64  # sets this long pass any guard, so longer ones need not be added up
_HUGE_BASKET = 500  # from here, listing the pairs of a few baskets is slower than checking them first


class Overflow(GuardError):
    """A guard was passed in `segment`, and would be at any threshold up to `count`."""

    def __init__(self, message: str, segment: int, count: int, is_filled: bool, tied: bool) -> None:
        super().__init__(message)
        self.segment, self.count = segment, count
        #: Whether the top itemsets had been found, and whether the excess was seen to share one count.
        self.is_filled, self.tied = is_filled, tied


class Guards:
    def __init__(self, script: Script, lines: Lines, options: Options, items: Table) -> None:
        self.script, self.lines, self.options, self.items = script, lines, options, items

    def before_next_level(self, levels: Sequence[LevelTables], segments: Table) -> int | None:
        """Look ahead from the last level. Returns the size of the next self-join."""
        if not self.script.live:
            return None
        last = levels[-1]
        families = self.script.row("levels/families", sets=last.sets)
        found = 0 if self.options.top else sum(level.sets.rows or 0 for level in levels)
        most = (last.sets.rows or 0) // max(families.largest, 1) + 1
        # An item and its ancestor may be siblings, and then their union is no itemset.
        if not self.lines.ancestors and self._passes(found + most * self._unions(families.largest, last.length)):
            sizes = self.script.rows(
                "guards/certain_sets",
                length=last.length,
                sets=last.sets,
                shorter=levels[-2].sets if last.length > 1 else None,
                segments=segments,
                ties_only=bool(self.options.top),
            )
            # A search for the top must know which count to rise above, so it judges one family by itself.
            counted = (
                [(1, row.size) for row in sizes[:1]] if self.options.top else [(r.families, r.size) for r in sizes]
            )
            certain = found + sum(number * self._unions(size, last.length) for number, size in counted)
            if self._passes(certain):
                family = self._family(last.sets, sizes[0].example)
                raise self._too_many_itemsets(certain, last.length, family, segments, tied=True)
        return int(families.ordered_pairs) // 2

    def before_pairs(self, counter: Counter, segments: Table) -> None:
        """Every set of the items that enough huge baskets share is frequent."""
        if not isinstance(counter, SparseCounter) or not counter.shape or self.lines.ancestors:
            return
        totals = accumulate(row.baskets for row in counter.sizes)
        size, baskets = next(
            (
                (row.size, total)
                for row, total in zip(counter.sizes, totals, strict=True)
                if total >= counter.shape.min_count
            ),
            (0, 0),
        )
        if size < _HUGE_BASKET:
            return
        tables = {"baskets": counter.baskets, "items": self.items, "segments": segments, "lines": self.lines}
        shared = self.script.rows("guards/shared_items", size=size, baskets_needed=baskets, **tables)
        if shared and self._passes(certain := self._unions(shared[0].size, 1)):
            raise self._too_many_itemsets(certain, 2, shared, segments, tied=True)

    def after_level(self, level_sets: Sequence[Table], segments: Table) -> None:
        if self._passes(found := sum(sets.rows or 0 for sets in level_sets)):
            raise self._too_many_itemsets(found, len(level_sets), self._family(level_sets[-1]), segments)

    def on_rules(self, levels: Sequence[LevelTables], rules: Callable[[], Table], segments: Table) -> None:
        """`rules` makes the view to count, which is rarely needed."""
        limit = self.options.max_rules
        if sum((level.sets.rows or 0) * (2**level.length - 2) for level in levels) <= limit:
            return
        if self.script.row("guards/count_up_to", what="rules", table=rules(), limit=limit).count > limit:
            longest = next(level for level in reversed(levels) if level.sets.rows)
            raise self._overflow(
                f"There are more than `max_rules={limit}` rules, from itemsets of up to {longest.length} items.",
                "raise `min_confidence` or `min_count`, set `max_consequent=1` or `max_length`, or raise `max_rules`",
                self._family(longest.sets),
                segments,
            )

    def _passes(self, itemsets: int) -> bool:
        return itemsets > self.options.max_itemsets

    def _unions(self, siblings: int, length: int) -> int:
        """How many longer sets the unions of these siblings make."""
        room = (self.options.search_depth or _LONGEST_SUMMED + length) - length + 1
        return sum(comb(siblings, taken) for taken in range(2, min(siblings, room, _LONGEST_SUMMED) + 1))

    def _family(self, sets: Table, parent: int | None = None) -> list[Row]:
        return self.script.rows("guards/family", sets=sets, items=self.items, parent=parent)

    def _too_many_itemsets(
        self, count: int, length: int, family: list[Row], segments: Table, tied: bool = False
    ) -> Overflow:
        amount = f"{count:,}" if count < 10**15 else f"10^{len(str(count)) - 1}"
        return self._overflow(
            f"Level {length} shows that at least {amount} itemsets are frequent, "
            f"past `max_itemsets={self.options.max_itemsets}`.",
            "raise `min_count` or `min_support`, set `max_length`, use `closed_per_item`, or raise `max_itemsets`",
            family,
            segments,
            tied,
        )

    def _overflow(self, finding: str, advice: str, family: list[Row], segments: Table, tied: bool = False) -> Overflow:
        segment = self.script.row("guards/segment", segments=segments, segment=family[0].segment)
        place = ", ".join(
            f"{name}={getattr(segment, column)}"
            for name, column in zip(self.lines.segment_names, self.lines.segment_columns, strict=True)
        )
        sentences = [
            finding,
            f"{f'In the segment {place}, with' if place else 'With'} {segment.baskets:,} baskets and a count of "
            f"{segment.min_count:,}, items such as {', '.join(row.label for row in family)} combine too freely.",
        ]
        longest = self.script.rows("guards/longest_baskets", lines=self.lines, segments=segments, segment=segment.id)
        if huge := [row for row in longest if row.size >= 4 * row.usual_size]:
            named = "; ".join(f"{'/'.join(map(str, row[:-2]))} with {row.size:,} items" for row in huge)
            sentences.append(f"The longest baskets are {named}, against {huge[0].usual_size:.0f} on average.")
            advice = f"leave such baskets out with `max_basket_size`, {advice}"
        if place:
            advice = f"raise `min_baskets`, {advice}"
        sentences.append(f"To go on, {advice}.")
        count = family[0].count if tied and self.options.top else segment.min_count
        return Overflow(" ".join(sentences), segment.id, count, getattr(segment, "is_filled", False), tied)
