"""For few items that meet often: equal baskets are merged, and each item gets a bitmap over all of them."""

from math import ceil

from sqlminer.mining.counting.bitmaps import SupportCounter
from sqlminer.sql import Table

MASK_BITS = 63


class DenseCounter(SupportCounter):
    description = "dense bitmaps"

    def gather(self) -> None:
        assert self.size, "the number of masks comes from the data"
        self.masks = max(1, ceil(self.size.most_items / MASK_BITS))
        self.item_masks = self.table("item_masks", "item_masks")
        self.require_room(self.item_masks, "place", self.masks * MASK_BITS)
        self.baskets = self.table("baskets", "basket_masks")

    def count_items(self) -> Table:
        assert self.size
        each = (self.baskets.rows or 0) // max(self.size.segments, 1)
        self.add_bitmaps(self.baskets, each, masks=self.masks, item_masks=self.item_masks)
        self.script.drop(self.item_masks)
        self.parent_bitmaps, self.parent_key = self.bitmaps, "item"
        return self.totals(1)

    def count_pairs(self, segments: Table, all_pairs: bool) -> Table:
        return self.all_pairs_of_bitmaps(2)

    def count_given_pairs(self, pairs: Table) -> Table:
        return self.all_pairs_of_bitmaps(2)
