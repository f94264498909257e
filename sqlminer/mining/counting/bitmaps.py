"""Counting by bitmaps: an itemset's baskets are its parent's AND its last item's."""

from typing import Any

from sqlminer.lines import Lines
from sqlminer.sql import Script, Table


class Bitmaps:
    """A bitmap for each root and item, over some of the baskets, and then one for each itemset that is a parent."""

    bitmaps: Table
    #: How many words a row has, 0 until there are any, and how many baskets a word.
    words = word_bits = 0

    def __init__(self, script: Script, lines: Lines, name: str) -> None:
        self.script, self.lines, self.name = script, lines, name
        #: The bitmaps of the parents of the next candidates, and their column that names the itemset.
        self.parent_bitmaps: Table | None = None
        self.parent_key = "item"

    def add(self, baskets: Table, baskets_a_root: int | None, **values: Any) -> None:
        """Turn rows of baskets on their side. A basket is `masks` words of item bits, or else a list."""
        dialect = self.script.dialect
        values = {"baskets": baskets, "masks": 0, "shards": dialect.shards} | values
        if self.words:
            self.script.insert(self.bitmaps, "counting/bitmaps", **vars(self), **values)
        else:
            # Wide rows are faster to count, but a root with few baskets would leave them empty.
            filled = dialect.row_words if baskets_a_root is None else baskets_a_root // (2 * dialect.word_bits)
            self.words, self.word_bits = min(dialect.row_words, max(1, filled)), dialect.word_bits
            if dialect.has_long_words:
                self.words, self.word_bits = 1, self.words * self.word_bits
            self.bitmaps = self.parent_bitmaps = self._table("bitmaps", "bitmaps", **values)
        self.script.drop(baskets)

    def name_pairs(self, pairs: Table) -> None:
        """Where the roots are items, each bitmap is a pair's already."""
        unnamed, self.parent_key = self.bitmaps, "id"
        self.bitmaps = self.parent_bitmaps = self._table("bitmaps_2", "pair_bitmaps", sets=pairs)
        self.script.drop(unnamed)

    def extend(self, length: int, parents: Table, candidates: Table) -> None:
        """Make the bitmaps of those itemsets of this length that have a candidate to count."""
        shorter, values = self.parent_bitmaps, {"length": length, "sets": parents, "candidates": candidates}
        self.parent_bitmaps, self.parent_key = self._table(f"bitmaps_{length}", "set_bitmaps", **values), "id"
        if shorter is not self.bitmaps:
            self.script.drop(shorter)

    def totals(self) -> str:
        return self.script.subquery("counting/bitmap_totals", **vars(self))

    def counts(self, candidates: Table | None) -> str:
        """Without `candidates`, of each two bitmaps under a root, which is much faster for each."""
        return self.script.subquery("counting/bitmap_counts", candidates=candidates, **vars(self))

    def _table(self, name: str, template: str, **values: Any) -> Table:
        return self.script.table(f"{self.name}{name}", f"counting/{template}", **vars(self), **values)
