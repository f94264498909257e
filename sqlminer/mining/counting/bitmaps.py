"""Counting by bitmaps: an itemset's baskets are its parent's AND its last item's."""

from sqlminer.mining.counting.base import Counter
from sqlminer.sql import Table

WORD_BITS = 63
_MOST_WORDS = 8


class BitmapCounter(Counter):
    #: A bitmap for each root and item. A root is a segment, or the rarest item of the sets counted under it.
    bitmaps: Table
    #: How many words a bitmap row has.
    words: int
    #: The bitmaps of the parents of the last candidates, and their column that names the itemset.
    parent_bitmaps: Table | None = None
    parent_key = "id"

    def build_bitmaps(
        self, baskets: Table, roots: int | None, batches: int = 1, masks: int = 0, item_masks: Table | None = None
    ) -> None:
        """Turn rows of baskets on their side. A basket is `masks` words of item bits, or else a list."""
        # Wide rows are faster to count, but a root with few baskets would leave them empty.
        filled = (baskets.rows or 0) // (2 * WORD_BITS * max(roots, 1)) if roots is not None else _MOST_WORDS
        self.words = min(_MOST_WORDS, max(1, filled))
        self.bitmaps = self.table(
            "bitmaps",
            "bitmaps",
            batches=batches,
            baskets=baskets,
            words=self.words,
            shards=self.script.dialect.shards,
            masks=masks,
            item_masks=item_masks,
            segmented=bool(self.lines.segment_names),
        )
        self.script.drop(baskets, item_masks)

    def totals(self, length: int) -> Table:
        return self.view(f"counts_{length}", "bitmap_totals", bitmaps=self.bitmaps, words=self.words)

    def count(self, length: int, candidates: Table, parents: Table) -> Table:
        shared = {"candidates": candidates, "bitmaps": self.bitmaps, "words": self.words}
        shorter = self.parent_bitmaps
        self.parent_bitmaps = self.table(
            f"bitmaps_{length - 1}",
            "set_bitmaps",
            length=length - 1,
            sets=parents,
            parent_bitmaps=shorter,
            parent_key=self.parent_key,
            **shared,
        )
        self.parent_key = "id"
        if shorter is not self.bitmaps:
            self.script.drop(shorter)
        return self.view(
            f"counts_{length}", "bitmap_counts", length=length, parent_bitmaps=self.parent_bitmaps, **shared
        )
