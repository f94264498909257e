"""The textbook way: join baskets to itemsets, and GROUP BY."""

from sqlminer.mining.counting.base import Counter
from sqlminer.sql import Table


class JoinCounter(Counter):
    description = "joins"
    infers = False

    def gather(self) -> None:
        self.members = self.holders = self.table("members", "members", items=self.items)

    def count_items(self) -> Table:
        return self.view("counts_1", "join_items", members=self.members)

    def count_pairs(self, segments: Table) -> Table:
        return self._counts(2, None)

    def count_given_pairs(self, pairs: Table) -> Table:
        return self._counts(2, pairs)

    def count(self, length: int, candidates: Table, parents: Table) -> Table:
        shorter = self.holders
        self.holders = self.table(
            f"holders_{length - 1}",
            "join_holders",
            length=length - 1,
            holders=shorter,
            members=self.members,
            sets=parents,
        )
        if shorter is not self.members:
            self.script.drop(shorter)
        return self._counts(length, candidates)

    def _counts(self, length: int, candidates: Table | None) -> Table:
        return self.view(
            f"counts_{length}",
            "join_counts",
            length=length,
            holders=self.holders,
            members=self.members,
            candidates=candidates,
        )
