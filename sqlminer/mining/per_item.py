"""Each item's commonest closed itemsets, as Mahout's `fpg -k` defines them.

Such data has far too many frequent itemsets for the level-wise search, so this one is best-first, for all
items at once. A closed itemset is known by its baskets: a bitmap over those of the item it is wanted for, its root.
Any closed itemset but a root's first is a commoner one with one more item, closed again. So when every set above
the k-th best has been extended, nothing better is left; and as each round extends the best that is waiting,
that takes at most k rounds.
"""

from sqlminer.errors import GuardError, flag
from sqlminer.lines import Lines
from sqlminer.mining.counting import SupportCounter
from sqlminer.mining.gathering import gather
from sqlminer.mining.lattice import Lattice
from sqlminer.options import Options
from sqlminer.sql import Script, Table

#: How many sets of one root a round extends. More make fewer rounds, but larger ones.
_AT_ONCE = 50


class PatternSearch:
    def __init__(self, script: Script, lines: Lines, options: Options) -> None:
        assert options.closed_per_item
        self.script, self.options, self.most, self.round = script, options, options.closed_per_item, 1
        self.gathered = gathered = gather(script, lines, options)
        self.items, self.segments = gathered.items, gathered.segments
        self.counter = SupportCounter(script, gathered.lines, gathered.items, gathered.size, as_lists=True)

    def run(self) -> Lattice:
        self._start()
        while self._has_waiting() and self.round < self.most:
            self._extend()
        if self.round < self.most:
            message = "the data now needs more rounds than this script has. Mine it again."
            self.script.require(message, f"SELECT id FROM {self.sets} WHERE is_next")
        self.script.section("The patterns")
        counts = self.script.subquery("per_item/counts", only_next=False, **vars(self))
        select = f"SELECT id, item FROM {counts} AS c WHERE count = set_count"
        closures = self.script.table("closures", f"-- One row for each closed itemset and each of its items.\n{select}")
        patterns = self._table("sets", "patterns", closures=closures)
        select = f"SELECT id, item FROM {closures} WHERE id IN (SELECT id FROM {patterns})"
        members = self.script.table("subsets", f"-- One row for each pattern and each of its items.\n{select}")
        return Lattice(self.segments, self.items, patterns, members, depth=0)

    def _start(self) -> None:
        self.script.section("Round 1")
        # Pairs are counted exactly, and from the lists, which the bitmaps are then made of.
        counter, counts = self.counter, self.counter.count_items()
        pairs = counter.list_pairs("pairs", self.segments, counter.choose_buckets(may_share=False))
        partners = self._table("partners", "partners", counts=counts, pairs=pairs, only_targets=self.options.containing)
        self.script.drop(pairs)
        counter.project(partners, fewest=0)
        self.bitmaps, self.words = counter.short.bitmaps, counter.short.words
        self.sets = self._table("closed_1", "first", partners=partners)
        self.set_bitmaps: Table | None = None
        self.set_bitmaps = self._table("bitmaps_1", "bitmaps")

    def _extend(self) -> None:
        self.round += 1
        self.script.section(f"Round {self.round}")
        counts = self.script.view(f"counts_{self.round}", "per_item/counts", only_next=True, **vars(self))
        candidates = self._table(f"candidates_{self.round}", "candidates", counts=counts)
        bitmaps = self._table(f"bitmaps_{self.round}", "bitmaps", candidates=candidates)
        self.script.drop(counts, self.sets, self.set_bitmaps)
        self.set_bitmaps = bitmaps
        self.sets = self._table(f"closed_{self.round}", "sets", candidates=candidates, at_once=_AT_ONCE)
        self.script.drop(candidates)

    def _has_waiting(self) -> bool:
        if not (progress := self.script.probe_row("per_item/progress", sets=self.sets, most=self.most)):
            return True
        if progress.patterns > self.options.max_itemsets:
            raise GuardError(
                f"Round {self.round} shows that there are at least {progress.patterns:,} patterns, past "
                f"{flag('max_itemsets', self.options.max_itemsets)}. To go on, lower {flag('closed_per_item')}, raise "
                f"{flag('min_count')}, name the items you want with {flag('containing')}, or raise "
                f"{flag('max_itemsets')}."
            )
        return bool(progress.waiting)

    def _table(self, name: str, template: str, **values: object) -> Table:
        return self.script.table(name, f"per_item/{template}", **vars(self) | values)
