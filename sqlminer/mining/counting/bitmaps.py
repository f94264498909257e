"""Counting by bitmaps: an itemset's baskets are its parent's AND its last item's."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import ceil
from typing import Any

from sqlminer.lines import Lines
from sqlminer.sql import Script, Table

_MOST_WORDS = 8
_THRIFTY_BYTES, _THRIFTY_BATCHES = 700_000_000, 4


@dataclass(frozen=True)
class JobSize:
    """It chooses plans, and never affects an answer."""

    items: int
    #: In any one segment.
    most_items: int
    line_count: int
    baskets: int
    #: The lowest of any segment.
    min_count: int
    segments: int

    @classmethod
    def measure(cls, script: Script, items: Table, segments: Table) -> "JobSize | None":
        row = script.probe_row("items/job_size", items=items, segments=segments)
        return row and cls(*row)


class SupportCounter(ABC):
    """Counts itemsets one length at a time. It reads the lines once, when it is made."""

    description: str
    #: A bitmap for each root and item. A root is a segment, or the rarest item of the sets counted under it.
    bitmaps: Table
    has_bitmaps = False
    #: How many words a bitmap row has.
    words: int
    #: The bitmaps of the parents of the last candidates, and their column that names the itemset.
    parent_bitmaps: Table | None
    parent_key: str
    #: The exact count of every pair that occurs, where `count_pairs` was asked for that and could give it.
    all_pairs: Table | None = None

    def __init__(self, script: Script, lines: Lines, items: Table, size: JobSize | None) -> None:
        """`size` is None where the data cannot be seen."""
        self.script, self.lines, self.items, self.size = script, lines, items, size
        self.parent_bitmaps, self.parent_key = None, "id"
        self.gather()

    @abstractmethod
    def gather(self) -> None: ...

    @abstractmethod
    def count_items(self) -> Table:
        """Columns item and count."""

    @abstractmethod
    def count_pairs(self, segments: Table, all_pairs: bool) -> Table:
        """Columns parent, item and count, for at least the frequent pairs."""

    @abstractmethod
    def count_given_pairs(self, pairs: Table) -> Table:
        """Likewise, for at least these pairs, frequent or not."""

    def table(self, name: str, template: str, **values: Any) -> Table:
        """The template sees the counter's own attributes, such as `lines` and `bitmaps`, besides these values."""
        return self.script.table(name, f"counting/{template}", **vars(self) | values)

    def view(self, name: str, template: str, **values: Any) -> Table:
        return self.script.view(name, f"counting/{template}", **vars(self) | values)

    def require_room(self, items: Table, column: str, room: int) -> None:
        message = "the data now has more frequent items than this script has room for. Mine it again."
        self.script.require(message, f"SELECT id FROM {items} WHERE {column} >= {room}")

    def batches(self, needed_bytes: float) -> int:
        """In how many parts to run a statement that would need this much memory, and cannot spill it."""
        if not self.script.memory:
            return 1
        # Each part reads its input again, so beyond a few they are worth it only to stay within the limit.
        for_thrift = min(_THRIFTY_BATCHES, ceil(needed_bytes / _THRIFTY_BYTES))
        return max(1, for_thrift, ceil(needed_bytes / (0.35 * self.script.memory)))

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
            self.bitmaps = self.table("bitmaps", "bitmaps", **values)
        self.script.drop(baskets)

    def all_pairs_of_bitmaps(self, length: int) -> Table:
        return self.view(f"counts_{length}", "bitmap_pairs")

    def totals(self, length: int) -> Table:
        return self.view(f"counts_{length}", "bitmap_totals")

    def count(self, length: int, candidates: Table, parents: Table, few_are_pruned: bool = False) -> Table:
        """Columns parent, item and count, for the candidates that must be counted. Call it from length 3 up."""
        shorter = self.parent_bitmaps
        values = {"length": length - 1, "sets": parents, "candidates": candidates}
        self.parent_bitmaps, self.parent_key = self.table(f"bitmaps_{length - 1}", "set_bitmaps", **values), "id"
        if shorter is not self.bitmaps:
            self.script.drop(shorter)
        return self.counts(length, candidates)

    def counts(self, length: int, candidates: Table) -> Table:
        return self.view(f"counts_{length}", "bitmap_counts", length=length, candidates=candidates)
