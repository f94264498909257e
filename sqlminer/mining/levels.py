"""Apriori, one level at a time: candidates, pruning, counting."""

import time
from dataclasses import replace
from typing import Any

from sqlminer.mining.bundles import Bundle, without_bundles
from sqlminer.mining.guards import Guards
from sqlminer.mining.lattice import LevelTables
from sqlminer.mining.reading import Reading
from sqlminer.mining.wanted import wanted_sets
from sqlminer.options import Options
from sqlminer.sql import Script, Table
from sqlminer.summary import Level

_BYTES_A_CANDIDATE = 150


def is_lopsided(joined: int, sets: int) -> bool:
    """Whether a self-join so dwarfs its level that nearly all of it would be pruned."""
    return joined > max(200 * sets, 1_000_000)


class LevelSearch:
    """Finds the frequent itemsets of every length."""

    def __init__(self, script: Script, options: Options, reading: Reading, guards: Guards) -> None:
        self.script, self.options, self.reading, self.guards = script, options, reading, guards
        self.counter = reading.counter
        #: Replaced whenever `top_itemsets` raises the thresholds.
        self.segments = reading.segments
        self.levels: list[LevelTables] = []
        self.report: list[Level] = []
        self.dropped_ties = False
        self.bundles: list[Bundle] = []

    def run(self) -> None:
        self._started = time.perf_counter()
        self._items()
        while len(self.levels) != self.options.search_depth:
            last = self.levels[-1]
            if last.sets.rows == 0:
                return self._end_at(last.sets)
            joined = self.guards.before_next_level(self.levels, self.segments)
            if last.length == 1:
                self._pairs(joined)
            elif not self._longer(last, joined):
                return None
        return None

    def _items(self) -> None:
        counts = self.counter.count_items()
        sets = self._sets(1, "levels/items", counts, items=self.reading.items)
        self._add(sets, self.reading.items.rows, self.reading.items.rows)

    def _pairs(self, joined: int | None) -> None:
        self.guards.before_pairs(self.counter, self.segments)
        counts = self.counter.count_pairs(self.segments)
        ancestors = self.counter.lines.ancestors
        sets = self._sets(
            2, "levels/pairs", counts, sets=self.levels[0].sets, items=self.reading.items, ancestors=ancestors
        )
        self._add(sets, joined, joined)

    def _longer(self, last: LevelTables, joined: int | None) -> bool:
        """Make the next level, unless it has no candidates."""
        length = last.length + 1
        candidates = self.script.table(
            f"candidates_{length}",
            "levels/candidates",
            batches=self.counter.batches((joined or 0) * _BYTES_A_CANDIDATE),
            length=length,
            sets=last.sets,
            subsets=last.subsets,
            narrowest=is_lopsided(joined or 0, last.sets.rows or 0),
            infer=self.counter.infers,
            # A twin may take an item that the set itself may not: an ancestor, or one more of a bundle.
            by_twins=self.counter.infers and not self.counter.lines.ancestors and not self.options.limits_bundles,
        )
        if candidates.rows == 0:
            self._end_at(candidates)
            if joined:
                self.report.append(Level(length, joined, joined, 0, time.perf_counter() - self._started))
            return False
        self.counter.few_are_pruned = 3 * (candidates.rows or 0) > (joined or 0)
        counts = self.counter.count(length, candidates, last.sets)
        sets = self._sets(length, "levels/sets", counts, candidates=candidates)
        self.script.drop(candidates)
        self._add(sets, joined, candidates.rows)
        return True

    def _sets(self, length: int, template: str, counts: Table, **values: Any) -> Table:
        sets = self.script.table(
            f"sets_{length}", template, length=length, counts=counts, segments=self.segments, **values
        )
        if counts.kind == "view":
            self.script.drop(counts)
        return sets

    def _add(self, sets: Table, joined: int | None, counted: int | None) -> None:
        length = len(self.levels) + 1
        if not self.options.top:
            self.guards.after_level([level.sets for level in self.levels] + [sets], self.segments)
        subsets = self.script.table(
            f"subsets_{length}",
            "levels/subsets",
            length=length,
            sets=sets,
            shorter=self.levels[-1] if self.levels else None,
        )
        self.levels.append(LevelTables(length, sets, subsets))
        if self.options.limits_bundles and length > 1:
            kept, bundles = without_bundles(self.script, self.options, self.levels, self.reading.items)
            self.levels[-1], self.bundles = replace(self.levels[-1], sets=kept), self.bundles + bundles
        if self.options.top:
            self._raise_thresholds()
            if not self.options.limits_bundles:
                self._rise_above_floods()
            self.guards.after_level([level.sets for level in self.levels], self.segments)
        if joined is not None and counted is not None:
            now = time.perf_counter()
            self.report.append(Level(length, joined, joined - counted, sets.rows or 0, now - self._started))
            self._started = now

    def _raise_thresholds(self) -> None:
        """No itemset rarer than the k-th best so far can be among the top k, nor can any superset of it."""
        last, kind = self.levels[-1], self.options.itemset_kind
        # Whether a set is closed shows one level later. Beside targets, subsets are not yet fully counted.
        judged = min(last.length - (kind == "closed"), self.options.max_length or last.length)
        too_few = self.script.live and sum(level.sets.rows or 0 for level in self.levels[1:]) < (self.options.top or 0)
        if judged < max(2, self.options.min_length) or too_few or (kind == "generators" and self.reading.target_option):
            return
        suffix = f"_up_to_{last.length}"
        sets, subsets = self.union(suffix)
        self.raise_to_top(sets, subsets, judged, suffix)
        self.script.drop(subsets, sets)
        self._narrow("top_sets")

    def _rise_above_floods(self) -> None:
        """Leave out ties that are certain to pass a guard."""
        last = self.levels[-1]
        size = self.guards.flood_size(last.length)
        if not self.script.live or not size or (last.sets.rows or 0) < size:
            return
        shorter = self.levels[-2].sets if last.length > 1 else None
        floods = self.script.table(
            "floods", "top/floods", size=size, sets=last.sets, shorter=shorter, segments=self.segments
        )
        if floods.rows:
            name, columns = f"segments_above_ties_{last.length}", self.counter.lines.segment_columns
            self.segments = self.script.table(
                name, "top/above_floods", segments=self.segments, floods=floods, columns=columns
            )
            self._narrow("untied_sets")
            self.dropped_ties = True
        self.script.drop(floods)

    def _narrow(self, name: str) -> None:
        """Keep of the last level what is frequent at the raised thresholds."""
        last = self.levels[-1]
        kept = self.script.table(
            f"{name}_{last.length}", "top/still_frequent", length=last.length, sets=last.sets, segments=self.segments
        )
        self.script.drop(last.sets)
        self.levels[-1] = replace(last, sets=kept)

    def union(self, suffix: str) -> tuple[Table, Table]:
        """Views of the sets and subsets of all levels so far."""
        return (
            self.script.view(f"sets{suffix}", "levels/all_sets", levels=self.levels, recounts=None, segments=None),
            self.script.view(f"subsets{suffix}", "levels/all_subsets", levels=self.levels, sets=None),
        )

    def raise_to_top(self, sets: Table, subsets: Table, longest: int | None, suffix: str) -> None:
        tables = {"sets": sets, "subsets": subsets, "items": self.reading.items, "segments": self.segments}
        wanted = wanted_sets(self.script, f"wanted{suffix}", tables, self.options, shortest=2, longest=longest)
        self.segments = self.script.table(
            f"segments{suffix}",
            "top/raise",
            segments=self.segments,
            wanted=wanted,
            top=self.options.top,
            columns=self.counter.lines.segment_columns,
        )
        self.script.drop(wanted)

    def _end_at(self, empty: Table) -> None:
        message = "the data now has longer frequent itemsets than this script looks for. Mine it again."
        self.script.check(message, "levels/any_row", table=empty)
