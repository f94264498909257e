"""For many items that rarely meet: pairs are found in each basket's list of items.

Each frequent pair then gets a bitmap over just the baskets that hold its rarer item, the root.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from sqlminer.mining.counting.bitmaps import BitmapCounter
from sqlminer.sql import Row, Table

_COUNTER_BITS = 22  # more counters than this miss the cache too often
_FEW_PAIRS = 2_000_000  # up to here a plain GROUP BY is as quick as anything
_FEWEST_SLOTS = 16
_MOST_PAIRS = 0.9


@dataclass(frozen=True)
class Buckets:
    """Counters that pairs share (Park, Chen and Yu): `slots` of them for each of `roots` items."""

    roots: int
    slots: int

    def bucket(self, root: str, partner: str) -> str:
        return f"({root} * {self.slots} + ({partner} & {self.slots - 1})) % {self.roots * self.slots}"


class SparseCounter(BitmapCounter):
    description = "sparse bitmaps"
    #: Set to count every pair that occurs, exactly, and keep the counts here.
    keep_all_pairs = False
    all_pairs: Table | None = None
    #: Set where no itemset is longer than a pair.
    pairs_only = False
    _has_bitmaps = False

    def gather(self) -> None:
        needed = self.shape.line_count * 12 + min(self.shape.baskets, self.shape.line_count) * 120 if self.shape else 0
        self.baskets = self.table("baskets", "baskets", batches=self.batches(needed), items=self.items)

    @cached_property
    def sizes(self) -> list[Row]:
        """How many baskets have each size, the longest first."""
        return self.script.rows("counting/basket_sizes", baskets=self.baskets, lines=self.lines) if self.shape else []

    def count_items(self) -> Table:
        return self.view("counts_1", "list_items", baskets=self.baskets)

    def count_pairs(self, segments: Table) -> Table:
        longest = self._longest_to_list()
        buckets = None if longest else self._buckets()
        values = {"baskets": self.baskets, "segments": segments, "longest": longest}
        if longest:
            message = "the data now has more very long baskets. Mine it again."
            self.script.check(message, "counting/long_baskets_suffice", lines=self.lines, **values)
        if not longest and not buckets:
            counts = self.table("counts_2", "list_pairs", buckets=None, all_pairs=self.keep_all_pairs, **values)
            self.all_pairs = counts if self.keep_all_pairs else None
            return counts
        with self.script.setting("perfect_ht_threshold", _COUNTER_BITS + 1 if buckets else None):
            nominees = self.table("nominees", "list_pairs", buckets=buckets, all_pairs=False, **values)
        self._project(nominees, buckets=buckets)
        self.script.drop(nominees)
        return self.totals(2)

    def count_given_pairs(self, pairs: Table) -> Table:
        self._project(pairs)
        return self.totals(2)

    def count(self, length: int, candidates: Table, parents: Table) -> Table:
        if not self._has_bitmaps:
            self._project(parents, counted=True)
        return super().count(length, candidates, parents)

    def _project(self, pairs: Table, buckets: Buckets | None = None, counted: bool = False) -> None:
        """Build the bitmaps of these pairs. Once they are `counted`, only baskets that could hold a triple matter."""
        partners = self.table("partners", "partners", pairs=pairs, buckets=buckets, counted=counted)
        self.build_projected(partners, buckets, fewest=2 if counted else 1)
        self.script.drop(partners)

    def build_projected(self, partners: Table, buckets: Buckets | None, fewest: int) -> None:
        """Give each root bitmaps over those of its baskets that hold at least `fewest` of its partners."""
        projections = self.table(
            "projections",
            "projections",
            batches=self.batches(self.shape.line_count * 25 if self.shape else 0),
            baskets=self.baskets,
            partners=partners,
            buckets=buckets,
            fewest=fewest,
        )
        self.script.drop(self.baskets)
        self.build_bitmaps(projections, partners.rows, self.batches((projections.rows or 0) * 250))
        self._has_bitmaps = True

    def _pairs(self) -> list[int]:
        return [row.row_count * row.size * (row.size - 1) // 2 for row in self.sizes]

    def _longest_to_list(self) -> int | None:
        """The size above which baskets are set aside, if a few of them hold nearly all the pairs."""
        pairs = self._pairs()
        if not self.shape or sum(pairs) <= _FEW_PAIRS:
            return None
        baskets_aside = accumulate(row.baskets for row in self.sizes)
        for row, baskets, pairs_aside in zip(self.sizes, baskets_aside, accumulate(pairs), strict=True):
            if baskets >= self.shape.min_count:
                break
            if pairs_aside > _MOST_PAIRS * sum(pairs):
                return int(row.size) - 1
        return None

    def _buckets(self) -> Buckets | None:
        if not self.shape or not self.script.dialect.has_array_aggregation or self.keep_all_pairs:
            return None
        pairs, roots = sum(self._pairs()), self.shape.items + 1
        if pairs <= _FEW_PAIRS or (self.pairs_only and roots**2 <= 2 ** (_COUNTER_BITS + 1)):
            return None
        slots = min(1 << (self.shape.most_items - 1).bit_length(), 1 << max(0, _COUNTER_BITS - roots.bit_length()))
        # Buckets tell nothing if pairs that met by chance would fill most of them.
        telling = slots >= self.shape.most_items or pairs / (roots * slots) < self.shape.min_count / 4
        return Buckets(roots, slots) if slots >= _FEWEST_SLOTS and telling else None
