"""For the search by item: each root's bitmaps cover all of its baskets, and partners that the search chooses."""

from sqlminer.mining.counting.sparse import SparseCounter
from sqlminer.sql import Table


class PartnerCounter(SparseCounter):
    def count_pairs(self, segments: Table) -> Table:
        # Exactly, and from the lists, which must stay for `project_onto`.
        return self.list_pairs("pairs", segments, self.choose_buckets(may_share=False))

    def project_onto(self, partners: Table) -> None:
        """Build the bitmaps for `partners`: a row for each root, with the list of its partners."""
        self.build_projected(partners, fewest=0)
