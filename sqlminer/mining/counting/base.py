from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import ceil
from typing import Any

from sqlminer.lines import Lines
from sqlminer.sql import Script, Table

_THRIFTY_BYTES, _THRIFTY_BATCHES = 700_000_000, 4


@dataclass(frozen=True)
class Shape:
    """The size of the job. It chooses plans, and never affects an answer."""

    items: int
    #: In any one segment.
    most_items: int
    line_count: int
    baskets: int
    #: The lowest of any segment.
    min_count: int
    segments: int


class Counter(ABC):
    """Counts itemsets one length at a time. It reads the lines once, when it is made."""

    description: str
    #: Whether a count may be inferred from subsets, where that is exact.
    infers = True
    #: Set before `count`: whether most sets of the self-join are still candidates after pruning.
    few_are_pruned = False

    def __init__(self, script: Script, lines: Lines, items: Table, shape: Shape | None, prefix: str = "") -> None:
        """`shape` is None where the data cannot be seen. `prefix` keeps two counters' table names apart."""
        self.script, self.lines, self.items, self.shape, self.prefix = script, lines, items, shape, prefix
        self.gather()

    @abstractmethod
    def gather(self) -> None: ...

    @abstractmethod
    def count_items(self) -> Table:
        """Columns item and count."""

    @abstractmethod
    def count_pairs(self, segments: Table) -> Table:
        """Columns parent, item and count, for at least the frequent pairs."""

    @abstractmethod
    def count_given_pairs(self, pairs: Table) -> Table:
        """Likewise, for at least these pairs, frequent or not."""

    @abstractmethod
    def count(self, length: int, candidates: Table, parents: Table) -> Table:
        """Likewise, for the candidates that must be counted. Call it for length 3, then 4, and so on."""

    def table(self, name: str, template: str, **values: Any) -> Table:
        return self.script.table(self.prefix + name, f"counting/{template}", lines=self.lines, **values)

    def view(self, name: str, template: str, **values: Any) -> Table:
        return self.script.view(self.prefix + name, f"counting/{template}", lines=self.lines, **values)

    def check_room(self, items: Table, column: str, room: int) -> None:
        message = "the data now has more frequent items than this script has room for. Mine it again."
        self.script.check(message, "counting/too_many_items", items=items, column=column, room=room)

    def batches(self, needed_bytes: float) -> int:
        """In how many parts to run a statement that would need this much memory, and cannot spill it."""
        if not self.script.memory:
            return 1
        # Each part reads its input again, so beyond a few they are worth it only to stay within the limit.
        for_thrift = min(_THRIFTY_BATCHES, ceil(needed_bytes / _THRIFTY_BYTES))
        return max(1, for_thrift, ceil(needed_bytes / (0.35 * self.script.memory)))
