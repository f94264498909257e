"""For many items that rarely meet: pairs are found in each basket's list of items.

Each frequent pair then gets a bitmap over just the baskets that hold its rarer item, the root.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from sqlminer.mining.counting.bitmaps import SupportCounter
from sqlminer.sql import Batch, Row, Table

_MOST_COUNTERS = 2**22  # more than this miss the cache too often
_MOST_PARTNER_BITS = 2**27
_FEW_PAIRS = 300_000  # up to here a plain GROUP BY is as quick as anything
_FEWEST_SLOTS = 16
_LONGEST_MERGED = 3
_MOST_PAIRS = 0.9


@dataclass(frozen=True)
class Buckets:
    """An array of counters: `slots` for each of `roots` items. With fewer slots than items, pairs share them.

    A full shared counter only shows which pairs may be frequent (Park, Chen and Yu).
    """

    roots: int
    slots: int

    @property
    def size(self) -> int:
        return self.roots * self.slots

    @property
    def is_exact(self) -> bool:
        return self.slots >= self.roots


class SparseCounter(SupportCounter):
    description = "sparse bitmaps"

    def gather(self) -> None:
        needed = self.size.line_count * 12 + min(self.size.baskets, self.size.line_count) * 120 if self.size else 0
        self.baskets = self.script.table_in_batches("baskets", "counting/baskets", self.batches(needed), **vars(self))

    @cached_property
    def sizes(self) -> list[Row]:
        """How many baskets have each size, the longest first."""
        return self.script.probe("counting/basket_sizes", baskets=self.baskets, lines=self.lines) or []

    def count_items(self) -> Table:
        return self.view("counts_1", "list_items")

    def count_pairs(self, segments: Table, all_pairs: bool) -> Table:
        longest = self._longest_to_list()
        if longest:
            message = "the data now has more very long baskets. Mine it again."
            self.script.require(
                message, "counting/long_baskets_suffice", segments=segments, longest=longest, **vars(self)
            )
        buckets = None if longest else self.choose_buckets(may_share=not all_pairs)
        if not longest and (not buckets or buckets.is_exact):
            counts = self.list_pairs("counts_2", segments, buckets, all_pairs=all_pairs)
            self.all_pairs = counts if all_pairs else None
            return counts
        full_buckets = self.list_pairs("full_buckets", segments, buckets, longest)
        self._project(full_buckets, slots=buckets.slots if buckets else None)
        self.script.drop(full_buckets)
        return self.totals(2)

    def list_pairs(
        self, name: str, segments: Table, buckets: Buckets | None, longest: int | None = None, all_pairs: bool = False
    ) -> Table:
        if buckets:
            self.require_room(self.items, "id", buckets.roots)
        with self.script.hint(dense_keys=2 * buckets.size if buckets else None):
            return self.table(
                name, "list_pairs", buckets=buckets, segments=segments, longest=longest, all_pairs=all_pairs
            )

    def count_given_pairs(self, pairs: Table) -> Table:
        self._project(pairs)
        return self.totals(2)

    def count(self, length: int, candidates: Table, parents: Table, few_are_pruned: bool = False) -> Table:
        if length > 3:
            return super().count(length, candidates, parents)
        if not self.has_bitmaps:
            self._project(parents, counted=True)
        unnamed = self.bitmaps
        self.bitmaps = self.parent_bitmaps = self.table("bitmaps_2", "pair_bitmaps", sets=parents)
        self.script.drop(unnamed)
        # Joining the bitmaps to each other is much faster than joining them to the candidates.
        return self.all_pairs_of_bitmaps(3) if few_are_pruned else self.counts(3, candidates)

    def _project(self, pairs: Table, slots: int | None = None, counted: bool = False) -> None:
        """Build the bitmaps of these pairs. Once they are `counted`, only baskets that could hold a triple matter."""
        width = None
        if self.size and self.script.dialect.has_bit_tricks:
            affordable = _power_of_two_up_to(_MOST_PARTNER_BITS // (self.size.items + 1))
            width = max(slots or 64, min(2 * _power_of_two_up_to(self.size.items), affordable))
        partners = self.table("partners", "partners", pairs=pairs, width=width, slots=slots, counted=counted)
        self.build_projected(partners, fewest=2 if counted else 1, width=width)
        self.script.drop(partners)

    def build_projected(self, partners: Table, fewest: int, width: int | None = None) -> None:
        """Give each root bitmaps over those of its baskets that hold at least `fewest` of its partners."""
        # Most cut-down baskets are alike, and merge, where roots have few partners.
        batches = self.batches(self.size.line_count * (25 if fewest > 1 else 50) if self.size else 0)
        for number in range(batches):
            projections = self._merged_projections(fewest, batch=Batch(number, batches), partners=partners, width=width)
            each = None if projections.rows is None else projections.rows * batches // max(partners.rows or 0, 1)
            self.add_bitmaps(projections, each, fewest=fewest)
        self.script.drop(self.baskets)

    def _merged_projections(self, fewest: int, **values: Any) -> Table:
        # DuckDB would work the cut out again for each condition on it, and is slow to compare long lists.
        in_two_steps = self.script.dialect.has_bit_tricks
        cut = (self.table if in_two_steps else self.view)("cut_baskets", "cut_baskets", fewest=fewest, **values)
        longest = _LONGEST_MERGED if in_two_steps else None
        projections = self.table("projections", "projections", cut=cut, fewest=fewest, longest=longest)
        self.script.drop(cut)
        return projections

    def _pairs(self) -> list[int]:
        return [row.row_count * row.size * (row.size - 1) // 2 for row in self.sizes]

    def _longest_to_list(self) -> int | None:
        """The size above which baskets are set aside, if a few of them hold nearly all the pairs."""
        pairs = self._pairs()
        if not self.size or sum(pairs) <= _FEW_PAIRS:
            return None
        baskets_aside = accumulate(row.baskets for row in self.sizes)
        for row, baskets, pairs_aside in zip(self.sizes, baskets_aside, accumulate(pairs), strict=True):
            if baskets >= self.size.min_count:
                break
            if pairs_aside > _MOST_PAIRS * sum(pairs):
                return int(row.size) - 1
        return None

    def choose_buckets(self, may_share: bool) -> Buckets | None:
        if not self.size or not self.script.dialect.has_bit_tricks:
            return None
        # Some room is left, so that a saved script still runs when a few more items are frequent.
        pairs, roots = sum(self._pairs()), self.size.items * 17 // 16 + 16
        if pairs <= _FEW_PAIRS:
            return None
        if roots**2 <= min(2 * _MOST_COUNTERS, pairs // 2):
            return Buckets(roots, roots)
        buckets = Buckets(roots, _power_of_two_up_to(min(_MOST_COUNTERS, pairs) // roots))
        # Shared buckets tell nothing if pairs that met by chance would fill most of them.
        telling = buckets.slots >= _FEWEST_SLOTS and pairs / buckets.size < self.size.min_count / 4
        return buckets if may_share and telling else None


def _power_of_two_up_to(number: int) -> int:
    return 1 << max(0, number.bit_length() - 1)
