"""Stopping a run as soon as it is certain to find more than anyone can use, and saying why."""

from collections.abc import Sequence
from itertools import accumulate
from math import comb, inf

from sqlminer.errors import GuardError, flag
from sqlminer.lines import Lines, segment_columns
from sqlminer.mining.counting import SupportCounter
from sqlminer.mining.lattice import LevelTables
from sqlminer.options import Options
from sqlminer.sql import Row, Script, Table
from sqlminer.summary import large_number

_LONGEST_SUMMED = 64  # sets this long pass any guard, so longer ones need not be added up
_HUGE_BASKET = 500  # from here, listing the pairs of a few baskets is slower than checking them first
_SMALL_LEVEL = 200_000  # up to here, making the next level costs little more than looking ahead
#: With any of these, tied itemsets need not give the rules that they otherwise would.
_NARROWING = (
    *("min_lift", "min_length", "max_length", "max_antecedent", "max_consequent"),
    *("antecedent", "consequent", "containing", "itemset_kind", "across"),
)


class Overflow(GuardError):
    """A guard was passed in `segment`, a row of the segments table."""

    def __init__(self, message: str, segment: Row = None, tied_at: int | None = None) -> None:
        super().__init__(message)
        self.segment = segment
        #: In a search for the top: a count that too many itemsets were seen to share.
        self.tied_at = tied_at


class Guards:
    def __init__(self, script: Script, lines: Lines, options: Options, items: Table) -> None:
        self.script, self.lines, self.options, self.items = script, lines, options, items

    def before_next_level(self, levels: Sequence[LevelTables], segments: Table) -> int | None:
        """Look ahead from the last level. Returns the size of the next self-join."""
        if not (siblings := self.script.probe_row("levels/join_size", sets=levels[-1].sets)):
            return None
        joined = int(siblings.ordered_pairs) // 2
        # An item and its ancestor may be siblings, and then their union is no itemset.
        if not self.lines.ancestors and not self.options.top and joined > min(_SMALL_LEVEL, self.options.max_itemsets):
            self._look_ahead(levels, segments, siblings.largest)
        return joined

    def too_many_ties(self, length: int) -> int | None:
        """In a search for the top: how many siblings that tie with their parent are too many, if any number is."""
        options, most_rules = self.options, inf
        if not any(name in options.chosen() for name in _NARROWING):
            most_rules = options.max_rules
        # Each sibling may be left out, or stand on either side of a rule that never fails.
        sizes = range(2, 0 if self.lines.ancestors else _LONGEST_SUMMED)
        return next((n for n in sizes if self._passes(self._unions(n, length)) or 3**n - 2**n > most_rules), None)

    def _look_ahead(self, levels: Sequence[LevelTables], segments: Table, most_siblings: int) -> None:
        last, found = levels[-1], sum(level.sets.rows or 0 for level in levels)
        parents = (last.sets.rows or 0) // max(most_siblings, 1) + 1
        if not self._passes(found + parents * self._unions(most_siblings, last.length)):
            return
        values = {"sets": last.sets, "shorter": levels[-2].sets if last.length > 1 else None, "segments": segments}
        sizes = self.script.probe("guards/certain_sets", length=last.length, **values) or []
        if self._passes(certain := found + sum(row.parents * self._unions(row.size, last.length) for row in sizes)):
            raise self._too_many_itemsets(certain, last.length, self._siblings(last.sets, sizes[0].example), segments)

    def before_pairs(self, counter: SupportCounter, segments: Table) -> None:
        """Every set of the items that enough huge baskets share is frequent."""
        if not counter.size or self.lines.ancestors:
            return
        totals = zip(counter.sizes, accumulate(row.baskets for row in counter.sizes), strict=True)
        size, baskets = next(((row.size, total) for row, total in totals if total >= counter.size.min_count), (0, 0))
        if size < _HUGE_BASKET:
            return
        tables = {"baskets": counter.baskets, "items": self.items, "segments": segments, "lines": self.lines}
        shared = self.script.probe("guards/shared_items", size=size, baskets_needed=baskets, **tables)
        # A search for the top may rise above these sets, but must first list the pairs.
        size = shared[0].size if shared else 0
        if shared and self._passes(certain := comb(size, 2) if self.options.top else self._unions(size, 1)):
            raise self._too_many_itemsets(certain, 2, shared, segments, tied=True)

    def after_level(self, level_sets: Sequence[Table], segments: Table) -> None:
        if self._passes(found := sum(sets.rows or 0 for sets in level_sets)):
            raise self._too_many_itemsets(found, len(level_sets), self._siblings(level_sets[-1]), segments)

    def _passes(self, itemsets: int) -> bool:
        return itemsets > self.options.max_itemsets

    def _unions(self, siblings: int, length: int) -> int:
        """How many longer sets the unions of these siblings make."""
        room = (self.options.search_depth or _LONGEST_SUMMED + length) - length + 1
        return sum(comb(siblings, taken) for taken in range(2, min(siblings, room, _LONGEST_SUMMED) + 1))

    def _siblings(self, sets: Table, parent: int | None = None) -> list[Row]:
        return self.script.probe("guards/siblings", sets=sets, items=self.items, parent=parent) or []

    def _too_many_itemsets(
        self, count: int, length: int, siblings: list[Row], segments: Table, tied: bool = False
    ) -> Overflow:
        segment, place = describe_segment(self.script, segments, siblings[0].segment, self.lines.segment_names)
        sentences = [
            f"Level {length} shows that at least {large_number(count)} itemsets are frequent, "
            f"past {flag('max_itemsets', self.options.max_itemsets)}.",
            f"{place}, items such as {', '.join(row.label for row in siblings)} combine too freely.",
        ]
        advice = [f"raise {flag('min_count')} or {flag('min_support')}"]
        advice += [f"set {flag('max_length')}", f"use {flag('closed_per_item')}"]
        longest = self.script.probe("guards/longest_baskets", lines=self.lines, segments=segments, segment=segment.id)
        if huge := [row for row in longest or () if row.size >= 4 * row.usual_size]:
            named = "; ".join(f"{'/'.join(map(str, row[:-2]))} with {row.size:,} items" for row in huge)
            sentences.append(f"The longest baskets are {named}, against {huge[0].usual_size:.0f} on average.")
            advice.insert(0, f"leave such baskets out with {flag('max_basket_size')}")
        if self.lines.segment_names:
            advice.append(f"raise {flag('min_baskets')}")
        sentences.append(f"To go on, {', '.join(advice)}, or raise {flag('max_itemsets')}.")
        return Overflow(" ".join(sentences), segment, tied_at=siblings[0].count if tied else None)


def describe_segment(script: Script, segments: Table, id: int, names: Sequence[str]) -> tuple[Row, str]:
    """A segment's row, and the opening of a sentence about it."""
    row = script.probe_row(f"SELECT * FROM {segments} WHERE id = {id}")
    values = zip(names, segment_columns(names), strict=True)
    place = ", ".join(f"{name}={getattr(row, column)}" for name, column in values)
    opening = f"In the segment {place}, with" if place else "With"
    return row, f"{opening} {row.baskets:,} baskets and a count of {row.min_count:,}"
