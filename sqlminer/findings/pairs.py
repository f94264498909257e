"""Counting pairs that the search did not: the best links are not the commonest, and a negative pair may never occur."""

from dataclasses import replace

from sqlminer.findings.bands import Bands
from sqlminer.mining.counting import JobSize, SupportCounter
from sqlminer.sql import Table

#: In each segment, in a search for the top.
MOST_ITEMS, MOST_PAIRS = 2000, 20_000


class Pairs:
    """Every pair of the `paired` items. A table of pairs has the columns segment, one, other and count."""

    def __init__(self, bands: Bands, item_counts: Table, limits: Table) -> None:
        script, self.bands, self.item_counts = bands.script, bands, item_counts
        values = {"item_counts": item_counts, "limits": limits, "most_items": MOST_ITEMS}
        self.paired = paired = bands.table("paired_items", "findings/paired_items", **values)
        with script.scope() as scope:
            counts: Table | str
            if bands.options.counting == "joins":
                ids = f"SELECT value AS id FROM {paired}"
                counts, key = company(bands, ids, ids), "value"
            else:
                size = JobSize.measure(script, paired, bands.everything)
                counter = SupportCounter(script, bands.by_id, paired, size and replace(size, ends_at_pairs=True))
                counts, key = counter.count_pairs(bands.everything, all_pairs=True), "id"
            self.counts = bands.table("pair_counts", "findings/pair_counts", counts=counts, paired=paired, key=key)
            scope.keep(self.counts)

    def frequent(self) -> str:
        return self.bands.subquery("findings/frequent_pairs", links=self.bands.links)

    def commonest(self) -> Table:
        """Those counted so far give a count to reach. Only the rarer items that reach it have more pairs to count."""
        bands, values = self.bands, {"pair_counts": self.counts, "item_counts": self.item_counts}
        floors = bands.table("floors", "findings/floors", most_pairs=MOST_PAIRS, **values)
        common = bands.table("common_items", "findings/common_items", floors=floors, most_items=MOST_ITEMS, **values)
        rare, every, buckets = f"SELECT id FROM {common} WHERE is_open", f"SELECT id FROM {common}", None
        if bands.script.dialect.has_bit_tricks and bands.options.counting != "joins":
            shared = {"some": rare, "others": every, "floors": floors}
            buckets = bands.table("common_buckets", "findings/company", by_bucket=True, **shared)
        others = company(bands, rare, every, floors, buckets)
        return bands.table(
            "commonest_pairs", "findings/commonest_pairs", floors=floors, common=common, company=others, **values
        )


def company(bands: Bands, some: str, others: str, floors: Table | None = None, buckets: Table | None = None) -> str:
    """A subquery with the count of each of `some` items with each of the `others`. Both SELECT a column id."""
    return bands.subquery("findings/company", some=some, others=others, floors=floors, buckets=buckets, by_bucket=False)
