"""For few items that meet often: equal baskets are merged, and each item gets a bitmap over all of them."""

from math import ceil

from sqlminer.mining.counting.bitmaps import WORD_BITS, BitmapCounter
from sqlminer.sql import Table


class DenseCounter(BitmapCounter):
    description = "dense bitmaps"

    def gather(self) -> None:
        assert self.shape, "the number of masks comes from the data"
        self.masks = max(1, ceil(self.shape.most_items / WORD_BITS))
        self.item_masks = self.table("item_masks", "item_masks", items=self.items, masks=self.masks)
        masks = {"item_masks": self.item_masks, "masks": self.masks}
        self.script.check("the data now has more frequent items. Mine it again.", "counting/too_many_items", **masks)
        self.baskets = self.table("baskets", "basket_masks", **masks)

    def count_items(self) -> Table:
        assert self.shape
        self.build_bitmaps(self.baskets, self.shape.segments, masks=self.masks, item_masks=self.item_masks)
        self.parent_bitmaps, self.parent_key = self.bitmaps, "item"
        return self.totals(1)

    def count_pairs(self, segments: Table) -> Table:
        return self.view("counts_2", "bitmap_pairs", bitmaps=self.bitmaps, words=self.words)

    count_given_pairs = count_pairs  # type: ignore[assignment]
