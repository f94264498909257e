"""Counting by bitmaps: an itemset's baskets are its parent's AND its last item's."""

from typing import Any

from sqlminer.mining.counting.base import Counter
from sqlminer.sql import Table

_MOST_WORDS = 8


class BitmapCounter(Counter):
    #: A bitmap for each root and item. A root is a segment, or the rarest item of the sets counted under it.
    bitmaps: Table
    has_bitmaps = False
    #: How many words a bitmap row has.
    words: int
    #: The bitmaps of the parents of the last candidates, and their column that names the itemset.
    parent_bitmaps: Table | None = None
    parent_key = "id"

    def add_bitmaps(self, baskets: Table, baskets_a_root: int | None, **values: Any) -> None:
        """Turn rows of baskets on their side. A basket is `masks` words of item bits, or else a list."""
        dialect = self.script.dialect
        values = {"masks": 0, "fewest": 0, "shards": dialect.shards, "word_bits": dialect.word_bits} | values
        values["baskets"] = baskets
        if self.has_bitmaps:
            self.script.insert(self.bitmaps, "counting/bitmaps", lines=self.lines, words=self.words, **values)
        else:
            # Wide rows are faster to count, but a root with few baskets would leave them empty.
            filled = _MOST_WORDS if baskets_a_root is None else baskets_a_root // (2 * dialect.word_bits)
            self.words, self.has_bitmaps = min(_MOST_WORDS, max(1, filled)), True
            self.bitmaps = self.table("bitmaps", "bitmaps", words=self.words, **values)
        self.script.drop(baskets)

    def all_pairs_of_bitmaps(self, length: int) -> Table:
        values = {"bitmaps": self.bitmaps, "words": self.words, "parent_key": self.parent_key}
        return self.view(f"counts_{length}", "bitmap_pairs", **values)

    def totals(self, length: int) -> Table:
        return self.view(f"counts_{length}", "bitmap_totals", bitmaps=self.bitmaps, words=self.words)

    def count(self, length: int, candidates: Table, parents: Table) -> Table:
        shorter = self.parent_bitmaps
        self.parent_bitmaps = self.table(
            f"bitmaps_{length - 1}",
            "set_bitmaps",
            length=length - 1,
            sets=parents,
            candidates=candidates,
            parent_bitmaps=shorter,
            parent_key=self.parent_key,
            bitmaps=self.bitmaps,
            words=self.words,
        )
        self.parent_key = "id"
        if shorter is not self.bitmaps:
            self.script.drop(shorter)
        return self.counts(length, candidates)

    def counts(self, length: int, candidates: Table) -> Table:
        values = {"candidates": candidates, "parent_bitmaps": self.parent_bitmaps, "bitmaps": self.bitmaps}
        return self.view(f"counts_{length}", "bitmap_counts", length=length, words=self.words, **values)
