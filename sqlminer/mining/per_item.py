"""Each item's commonest closed itemsets, as Mahout's `fpg -k` defines them.

Such data has far too many frequent itemsets for the level-wise search, so this one is best-first, for all
items at once. A closed itemset is known by its baskets: a bitmap over those of the item it is wanted for, its root.
Any closed itemset but a root's first is a commoner one with one more item, closed again. So when every set above
the k-th best has been extended, nothing better is left; and as each round extends the best that is waiting,
that takes at most k rounds.
"""

from sqlminer.errors import GuardError
from sqlminer.lines import Lines
from sqlminer.mining.counting import PartnerCounter
from sqlminer.mining.findings import note_reading
from sqlminer.mining.lattice import Lattice
from sqlminer.mining.reading import read_baskets
from sqlminer.options import Options
from sqlminer.sql import Script, Table
from sqlminer.summary import Summary

#: How many sets of one root a round extends. More make fewer rounds, but larger ones.
_AT_ONCE = 50


def mine_per_item(script: Script, lines: Lines, options: Options, summary: Summary) -> Lattice:
    search = _PatternSearch(script, lines, options)
    patterns, members = search.run()
    reading = search.reading
    lattice = Lattice(reading.segments, reading.items, patterns, members, 0, lines.segment_names, bool(lines.labels))
    if script.live:
        summary.counting = f"a best-first search of {search.round} round{'s' * (search.round > 1)}"
        note_reading(script, reading.segments, reading.line_counts, options, summary)
        if not patterns.rows:
            summary.notes.append(_why_no_patterns(options, summary))
    return lattice


class _PatternSearch:
    def __init__(self, script: Script, lines: Lines, options: Options) -> None:
        assert options.closed_per_item
        self.script, self.options, self.most = script, options, options.closed_per_item
        self.reading = read_baskets(script, lines, options)
        assert isinstance(self.reading.counter, PartnerCounter)
        self.counter = self.reading.counter
        self.round = 1

    def run(self) -> tuple[Table, Table]:
        """The patterns, and their items."""
        self._start()
        while self._has_waiting() and self.round < self.most:
            self._extend()
        if self.round < self.most:
            message = "the data now needs more rounds than this script has. Mine it again."
            self.script.check(message, "per_item/waiting", sets=self.sets)
        closures = self._table("closures", "closures", counts=self._counts("final_counts", only_next=False))
        patterns = self._table("sets", "patterns", sets=self.sets, closures=closures, items=self.reading.items)
        return patterns, self._table("subsets", "members", closures=closures, patterns=patterns)

    def _start(self) -> None:
        counts, pairs = self.counter.count_items(), self.counter.count_pairs(self.reading.segments)
        partners = self._table(
            "partners",
            "partners",
            counts=counts,
            pairs=pairs,
            items=self.reading.items,
            segments=self.reading.segments,
            only_targets=bool(self.options.containing),
        )
        self.script.drop(counts, pairs)
        self.counter.project_onto(partners)
        self.sets = self._table("closed_1", "first", partners=partners)
        self.set_bitmaps = self._bitmaps(None, None)

    def _extend(self) -> None:
        self.round += 1
        counts = self._counts(f"counts_{self.round}", only_next=True)
        candidates = self._table(f"candidates_{self.round}", "candidates", counts=counts, sets=self.sets)
        bitmaps = self._bitmaps(candidates, self.set_bitmaps)
        self.script.drop(counts, self.sets, self.set_bitmaps)
        self.set_bitmaps = bitmaps
        self.sets = self._table(
            f"closed_{self.round}",
            "sets",
            candidates=candidates,
            set_bitmaps=bitmaps,
            words=self.counter.words,
            at_once=_AT_ONCE,
        )
        self.script.drop(candidates)

    def _has_waiting(self) -> bool:
        if not self.script.live:
            return True
        progress = self.script.row("per_item/progress", sets=self.sets, most=self.most)
        if progress.patterns > self.options.max_itemsets:
            raise GuardError(
                f"Round {self.round} shows that there are at least {progress.patterns:,} patterns, past "
                f"`max_itemsets={self.options.max_itemsets}`. To go on, lower `closed_per_item`, raise `min_count`, "
                "name the items you want with `containing`, or raise `max_itemsets`."
            )
        return bool(progress.waiting)

    def _counts(self, name: str, only_next: bool) -> Table:
        return self.script.view(
            name,
            "per_item/counts",
            sets=self.sets,
            set_bitmaps=self.set_bitmaps,
            bitmaps=self.counter.bitmaps,
            words=self.counter.words,
            only_next=only_next,
        )

    def _bitmaps(self, candidates: Table | None, parent_bitmaps: Table | None) -> Table:
        return self._table(
            f"bitmaps_{self.round}",
            "bitmaps",
            candidates=candidates,
            parent_bitmaps=parent_bitmaps,
            bitmaps=self.counter.bitmaps,
            words=self.counter.words,
        )

    def _table(self, name: str, template: str, **values: object) -> Table:
        return self.script.table(name, f"per_item/{template}", None, round=self.round, most=self.most, **values)


def _why_no_patterns(options: Options, summary: Summary) -> str:
    if not summary.baskets:
        return "There are no patterns, because there are no baskets. Check the source and any filter on it."
    if summary.segments == summary.segments_skipped:
        return "There are no patterns, because every segment was skipped. Lower `min_baskets`."
    items = "no item of `containing`" if options.containing else "no item"
    baskets = f"{summary.min_count:,} baskets" if summary.min_count else "enough baskets"
    return f"There are no patterns, because {items} is in {baskets}. Lower `min_count` or `min_support`."
