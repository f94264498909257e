"""Apriori, one level at a time. A subclass says how a level is made; this says when to stop, and what to keep."""

import time
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from sqlminer.mining.bundles import Bundle, fewest_items, limit_bundles
from sqlminer.mining.counting import SupportCounter, plan
from sqlminer.mining.gathering import Gathered
from sqlminer.mining.guards import Guards
from sqlminer.mining.lattice import Lattice, LevelTables
from sqlminer.options import Options
from sqlminer.sql import Script, Table
from sqlminer.summary import Level

_BYTES_A_CANDIDATE, _FEW_MEMBERS = 150, 20_000


class LevelSearch(ABC):
    description: str
    #: Whether it needs each level's subsets to make the next.
    needs_subsets: bool
    #: As in SupportCounter.
    all_pairs: Table | None = None

    def __init__(self, script: Script, options: Options, gathered: Gathered) -> None:
        self.script, self.options, self.gathered = script, options, gathered
        self.lines, self.items = gathered.lines, gathered.items
        self.guards = Guards(script, self.lines, options, self.items)
        #: Replaced whenever `top_itemsets` raises the thresholds.
        self.segments = gathered.segments
        self.levels: list[LevelTables] = []
        self.report: list[Level] = []
        self.bundles: list[Bundle] = []
        self.dropped_ties = False

    @abstractmethod
    def frequent_items(self) -> Table:
        """Like the next two, it gives the columns id, segment, length, parent, item and count."""

    @abstractmethod
    def frequent_pairs(self) -> Table: ...

    @abstractmethod
    def candidates(self, last: LevelTables, joined: int | None) -> Table:
        """Columns parent and item. `joined` is how many there are before pruning."""

    @abstractmethod
    def frequent_among(self, candidates: Table, last: LevelTables, joined: int | None) -> Table: ...

    def run(self) -> None:
        self._started = time.perf_counter()
        self.script.section("Level 1")
        self._add(self.frequent_items(), self.items.rows, self.items.rows)
        while len(self.levels) != self.options.search_depth:
            last = self.levels[-1]
            if last.sets.rows == 0:
                return self._end_at(last.sets)
            self.script.section(f"Level {last.length + 1}")
            joined = self.guards.before_next_level(self.levels, self.segments)
            if last.length == 1:
                self._add(self.frequent_pairs(), joined, joined)
            elif (candidates := self.candidates(last, joined)).rows != 0:
                self._add(self.frequent_among(candidates, last, joined), joined, candidates.rows)
            else:
                self._report(last.length + 1, joined or None, 0, 0)
                return self._end_at(candidates)
        return None

    def has_too_few_for_top(self) -> bool:
        found = [level.sets.rows for level in self.levels[1:]]
        return self.items.rows is not None and sum(filter(None, found)) < (self.options.top or 0)

    def too_many_ties(self) -> int | None:
        """How many supersets as common as a set the search would not have let pass."""
        return fewest_items(self.options) - 1 if self.options.limits_bundles else self.guards.too_many_ties(2)

    def so_far(self, suffix: str, recounts: Table | None = None) -> Lattice:
        """All levels, as views."""
        view = self.script.view
        sets = view(f"sets{suffix}", "levels/all_sets", levels=self.levels, recounts=recounts, segments=None)
        subsets = view(f"subsets{suffix}", "levels/all_subsets", search=self, sets=sets, is_narrowed=False)
        return Lattice(self.segments, self.items, sets, subsets, len(self.levels))

    def raise_to_top(self, suffix: str, longest: int | None, recounts: Table | None = None) -> None:
        """No itemset rarer than the k-th best so far can be among the top k, nor can any superset of it."""
        with self.script.scope() as scope:
            wanted = self.so_far(suffix, recounts).wanted(self.script, f"wanted{suffix}", self.options, 2, longest or 0)
            self.segments = self._table(f"segments{suffix}", "top/raise", wanted=wanted, top=self.options.top)
            scope.keep(self.segments)

    def _table(self, name: str, template: str, **values: Any) -> Table:
        """The template sees the search's own attributes, such as `segments` and `items`, besides these values."""
        return self.script.table(name, template, **vars(self) | values)

    def _add(self, sets: Table, joined: int | None, counted: int | None) -> None:
        length, subsets, options = len(self.levels) + 1, None, self.options
        if not options.top:
            self.guards.after_level([level.sets for level in self.levels] + [sets], self.segments)
        if self.needs_subsets or options.top:
            shorter = self.levels[-1] if self.levels else None
            subsets = self._table(f"subsets_{length}", "levels/subsets", length=length, sets=sets, shorter=shorter)
        self.levels.append(LevelTables(length, sets, subsets))
        if options.top:
            if options.limits_bundles and length > 1:
                kept, bundles = limit_bundles(self.script, options, self.levels, self.items)
                self.levels[-1], self.bundles = replace(self.levels[-1], sets=kept), self.bundles + bundles
            self._raise_thresholds()
            if not options.limits_bundles:
                self._rise_above_ties()
            self.guards.after_level([level.sets for level in self.levels], self.segments)
        self._report(length, joined, counted, sets.rows)

    def _report(self, length: int, joined: int | None, counted: int | None, frequent: int | None) -> None:
        started, self._started = self._started, time.perf_counter()
        if joined is not None and counted is not None:
            self.report.append(Level(length, joined, joined - counted, frequent or 0, self._started - started))

    def _raise_thresholds(self) -> None:
        options, length = self.options, len(self.levels)
        # Whether a set is closed shows one level later. Beside targets, subsets are not yet fully counted.
        judged = min(length - (options.itemset_kind == "closed"), options.max_length or length)
        is_undecided = options.itemset_kind == "generators" and options.targets
        if judged >= max(2, options.min_length) and not is_undecided and not self.has_too_few_for_top():
            self.raise_to_top(f"_up_to_{length}", judged)
            self._narrow("top_sets")

    def _rise_above_ties(self) -> None:
        """Leave out ties that are certain to pass a guard."""
        last = self.levels[-1]
        size = self.guards.too_many_ties(last.length)
        if not size or (last.sets.rows or 0) < size:
            return
        shorter = self.levels[-2].sets if last.length > 1 else None
        ties = self._table(f"ties_{last.length}", "top/ties", size=size, sets=last.sets, shorter=shorter)
        if ties.rows:
            self.segments = self._table(f"segments_above_ties_{last.length}", "top/above_ties", ties=ties)
            self._narrow("untied_sets")
            self.dropped_ties = True

    def _narrow(self, name: str) -> None:
        """Keep of the last level what is frequent at the raised thresholds."""
        last = self.levels[-1]
        kept = self._table(f"{name}_{last.length}", "top/still_frequent", length=last.length, sets=last.sets)
        self.script.drop(last.sets)
        self.levels[-1] = replace(last, sets=kept)

    def _end_at(self, empty: Table) -> None:
        message = "the data now has longer frequent itemsets than this script looks for. Mine it again."
        self.script.require(message, f"-- Nothing is left to take the search further.\nSELECT 1 AS one FROM {empty}")


class TextbookSearch(LevelSearch):
    """Join, prune and count, as Agrawal and Srikant do. A set has a column for each of its items."""

    description, needs_subsets = "joins", False

    def __init__(self, script: Script, options: Options, gathered: Gathered) -> None:
        super().__init__(script, options, gathered)
        self.members = self._table("members", "counting/members")
        #: The baskets that hold each parent of the last level. Only large data is worth that table.
        self.holders: Table | None = None

    def frequent_items(self) -> Table:
        return self._count(1, None)

    def frequent_pairs(self) -> Table:
        return self._count(2, None)

    def candidates(self, last: LevelTables, joined: int | None) -> Table:
        length = last.length + 1
        unpruned = self._table(f"joined_{length}", "textbook/join", length=length, sets=last.sets)
        if unpruned.rows == 0:
            return unpruned
        return self._table(f"candidates_{length}", "textbook/prune", length=length, sets=last.sets, joined=unpruned)

    def frequent_among(self, candidates: Table, last: LevelTables, joined: int | None) -> Table:
        length, shorter = last.length + 1, self.holders
        if (self.members.rows or 0) > _FEW_MEMBERS:
            self.holders = self._table(f"holders_{length}", "textbook/holders", length=length, candidates=candidates)
            self.script.drop(shorter)
        return self._count(length, candidates)

    def _count(self, length: int, candidates: Table | None) -> Table:
        return self._table(f"sets_{length}", "textbook/count", length=length, candidates=candidates)


class BitmapSearch(LevelSearch):
    """A set is its parent and its last item, and has a `twin` if a subset is in the very same baskets."""

    needs_subsets = True

    def __init__(self, script: Script, options: Options, gathered: Gathered) -> None:
        super().__init__(script, options, gathered)
        self.counter = SupportCounter(script, self.lines, self.items, gathered.size)
        self.description = self.counter.description

    def frequent_items(self) -> Table:
        return self._table("sets_1", "levels/items", counts=self.counter.count_items())

    def frequent_pairs(self) -> Table:
        options = self.options
        self.guards.before_pairs(self.counter, self.segments)
        # If any pair is wanted, the k-th commonest is a count at which a search for the top is certain to succeed.
        is_narrowed = options.min_length > 2 or options.itemset_kind or options.targets or self.lines.ancestors
        counts = self.counter.count_pairs(self.segments, all_pairs=bool(options.top and not is_narrowed))
        self.all_pairs, self.description = self.counter.all_pairs, self.counter.description
        return self._table("sets_2", "levels/pairs", counts=counts, sets=self.levels[0].sets)

    def candidates(self, last: LevelTables, joined: int | None) -> Table:
        length, batches = last.length + 1, plan.batches(self.script, (joined or 0) * _BYTES_A_CANDIDATE)
        # A twin may take an item that the set itself may not: an ancestor, or one more of a bundle.
        by_twins = not self.lines.ancestors and not self.options.limits_bundles
        values = {"last": last, "by_twins": by_twins, "narrowest": is_lopsided(joined or 0, last.sets.rows or 0)}
        return self.script.table_in_batches(f"candidates_{length}", "levels/candidates", batches, **values)

    def frequent_among(self, candidates: Table, last: LevelTables, joined: int | None) -> Table:
        length = last.length + 1
        counts = self.counter.count(length, candidates, last.sets, 3 * (candidates.rows or 0) > (joined or 0))
        sets = self._table(f"sets_{length}", "levels/sets", length=length, counts=counts, candidates=candidates)
        self.script.drop(candidates)
        return sets


def is_lopsided(joined: int, sets: int) -> bool:
    """Whether a self-join so dwarfs its level that nearly all of it would be pruned."""
    return joined > max(200 * sets, 1_000_000)
