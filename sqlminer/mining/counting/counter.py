"""Counting itemsets one length at a time, with the baskets split by size.

A list costs the square of a basket's size, and a bitmap the same for every basket. So the pairs of short baskets are
listed, and each frequent pair gets a bitmap over just those that hold its rarer item, the root. Over the long baskets
each item has one plain bitmap. A count is the sum of the two.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from sqlminer.lines import Lines
from sqlminer.mining.counting import plan
from sqlminer.mining.counting.bitmaps import Bitmaps
from sqlminer.mining.counting.plan import Buckets, JobSize
from sqlminer.sql import Batch, Row, Script, Table

_LONGEST_MERGED = 3
#: A table or a subquery, with the columns parent, item and count.
Counts = Table | str


class SupportCounter:
    """It reads the lines once, when it is made."""

    #: The exact count of every pair that occurs, where `count_pairs` was asked for that and could give it.
    all_pairs: Table | None = None

    def __init__(
        self, script: Script, lines: Lines, items: Table, size: JobSize | None, as_lists: bool = False
    ) -> None:
        """`size` is None where the data cannot be seen."""
        self.script, self.lines, self.items, self.size = script, lines, items, size
        self.short, self.long = Bitmaps(script, lines, ""), Bitmaps(script, lines, "plain_")
        #: Baskets of more items are long. None if none is.
        self.longest: int | None = None
        self.masks = plan.masks_for(size) if size and not as_lists else 0
        if size and self.masks:
            # With few items, every basket is taken as long. As bits, equal ones are cheap to merge.
            self.item_masks = self._table("item_masks", "item_masks")
            self._require_room(self.item_masks, "place", self.masks * plan.MASK_BITS)
            merged = self._table("baskets", "basket_masks")
            each = (merged.rows or 0) // max(size.segments, 1)
            self.long.add(merged, each, masks=self.masks, item_masks=self.item_masks)
        else:
            needed = size.line_count * 12 + min(size.baskets, size.line_count) * 120 if size else 0
            batches = plan.batches(script, needed)
            self.baskets = script.table_in_batches("baskets", "counting/baskets", batches, **vars(self))

    @property
    def description(self) -> str:
        return "dense bitmaps" if self.masks else "sparse and dense bitmaps" if self.longest else "sparse bitmaps"

    @cached_property
    def sizes(self) -> list[Row]:
        """How many lists have each size, the longest first."""
        return [] if self.masks else self.script.probe("counting/basket_sizes", **vars(self)) or []

    def count_items(self) -> Counts:
        return self.long.totals() if self.masks else self._subquery("list_items")

    def count_pairs(self, segments: Table, all_pairs: bool) -> Counts:
        """At least the frequent ones."""
        if self.masks:
            return self.long.counts(None)
        self._split()
        buckets = self.choose_buckets(may_share=not all_pairs and not self.longest)
        if buckets and not buckets.is_exact:
            full_buckets = self.list_pairs("full_buckets", segments, buckets)
            self._project(full_buckets, slots=buckets.slots)
            self.script.drop(full_buckets)
            return self.short.totals()
        if not self.longest:
            counts = self.list_pairs("counts_2", segments, buckets, all_pairs)
            self.all_pairs = counts if all_pairs else None
            return counts
        listed = self.list_pairs("short_counts_2", segments, buckets)
        pairs = self._table("open_pairs", "open_pairs", listed=listed, long=self.long.totals(), segments=segments)
        are_most = self.size and plan.is_quicker_to_count_all(self.size, pairs.rows or 0, self.script.dialect)
        return self._sum([listed, self.long.counts(None if are_most else pairs)])

    def count_given_pairs(self, pairs: Table) -> Counts:
        """At least these, frequent or not."""
        if self.masks:
            return self.long.counts(None)
        self._split()
        self._project(pairs)
        return self._sum([self.short.totals(), *([self.long.counts(pairs)] if self.longest else [])])

    def count(self, length: int, candidates: Table, parents: Table, few_are_pruned: bool = False) -> Counts:
        """The candidates that must be counted. Call it from length 3 up."""
        parts, extended = [], [self.short, self.long]
        if not self.masks and length == 3:
            extended.remove(self.short)  # its first bitmaps are those of pairs already
            if not self.short.words:
                self._project(parents, counted=True)
            self.short.name_pairs(parents)
            parts.append(self.short.counts(None if few_are_pruned else candidates))
        for bitmaps in extended:
            if bitmaps.words:
                bitmaps.extend(length - 1, parents, candidates)
                parts.append(bitmaps.counts(candidates))
        return self._sum(parts)

    def choose_buckets(self, may_share: bool) -> Buckets | None:
        if not self.size or not self.script.dialect.has_bit_tricks:
            return None
        return plan.buckets_for(self.size, plan.pairs_in(self.sizes, self.longest), may_share)

    def list_pairs(self, name: str, segments: Table, buckets: Buckets | None, all_pairs: bool = False) -> Table:
        if buckets:
            self._require_room(self.items, "id", buckets.roots)
        with self.script.hint(dense_keys=2 * buckets.size if buckets else None):
            return self._table(name, "list_pairs", buckets=buckets, segments=segments, all_pairs=all_pairs)

    def project(self, partners: Table, fewest: int, width: int | None = None) -> None:
        """Give each root bitmaps over those of its short baskets that hold at least `fewest` of its partners."""
        # Most cut-down baskets are alike, and merge, where roots have few partners.
        line_count = sum(row.row_count * row.size for row in self.sizes if row.size <= (self.longest or row.size))
        batches = plan.batches(self.script, line_count * (25 if fewest > 1 else 50))
        # DuckDB would work the cut out again for each condition on it, and is slow to compare long lists.
        merged = _LONGEST_MERGED if self.script.dialect.has_bit_tricks else None
        for number in range(batches):
            values = {"partners": partners, "width": width, "fewest": fewest, "batch": Batch(number, batches)}
            cut = (
                self._table("cut_baskets", "cut_baskets", **values)
                if merged
                else self._subquery("cut_baskets", **values)
            )
            projections = self._table("projections", "projections", cut=cut, fewest=fewest, merged=merged)
            self.script.drop(cut)
            each = None if projections.rows is None else projections.rows * batches // max(partners.rows or 0, 1)
            self.short.add(projections, each, fewest=fewest)
        self.script.drop(self.baskets)

    def _split(self) -> None:
        if self.size and plan.pairs_in(self.sizes) > plan.FEW_PAIRS:
            spread = self.script.probe("counting/item_spread", items=self.items) or []
            self.longest = plan.longest_listed(self.size, self.sizes, spread, self.script.dialect)
        if self.longest:
            rows = sum(row.row_count for row in self.sizes if row.size > self.longest)
            self.long.add(self.script.view("long_baskets", "counting/long_baskets", **vars(self)), rows)

    def _project(self, pairs: Table, slots: int | None = None, counted: bool = False) -> None:
        """Build the bitmaps of these pairs. Once they are `counted`, only baskets that could hold a triple matter."""
        width = plan.partner_bits(self.size, slots) if self.size and self.script.dialect.has_bit_tricks else None
        partners = self._table("partners", "partners", pairs=pairs, width=width, slots=slots, counted=counted)
        self.project(partners, fewest=2 if counted else 1, width=width)
        self.script.drop(partners)

    def _sum(self, parts: Sequence[Counts]) -> Counts:
        return parts[0] if len(parts) == 1 else self._subquery("total_counts", parts=parts)

    def _require_room(self, items: Table, column: str, room: int) -> None:
        message = "the data now has more frequent items than this script has room for. Mine it again."
        self.script.require(message, f"SELECT id FROM {items} WHERE {column} >= {room}")

    def _table(self, name: str, template: str, **values: Any) -> Table:
        """The template sees the counter's own attributes, such as `lines` and `baskets`, besides these values."""
        return self.script.table(name, f"counting/{template}", **vars(self) | values)

    def _subquery(self, template: str, **values: Any) -> str:
        return self.script.subquery(f"counting/{template}", **vars(self) | values)
