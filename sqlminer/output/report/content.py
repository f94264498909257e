"""What a report shows. The database chooses the rows, so that only a few thousand ever reach Python."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from sqlminer.output.report.highlights import Highlight, find
from sqlminer.output.report.rule import Rule
from sqlminer.results.query import Query

#: A result with no more rows is shown whole.
MOST_ROWS = 12_000
#: Of a larger one: the leading rules, those of the highest lift, and each item's best partners.
LEADING, HIGHEST_LIFT, PARTNERS, PARTNERS_PER_ITEM = 5_000, 2_000, 5_000, 8
LONGEST_NAME = 120


@dataclass(frozen=True)
class Segment:
    name: str
    baskets: int
    min_count: int
    is_mined: bool


class Content:
    def __init__(self, shown: Query) -> None:
        self.run, self.lattice = shown.run, shown.run.lattice
        self.unit = "rows" if self.run.summary.layout == "attributes" else "baskets"
        self.shown, self.total = shown, len(shown)
        #: Any other relation, such as itemsets, gets a plain table.
        self.is_rules = shown.name == "rules" and "rank" not in shown.columns
        self.found_no_rules = self.is_rules and not self.total
        if self.found_no_rules:
            self.shown = Query.of(self.run, "itemsets")
            self.total, self.is_rules = len(self.shown), False

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The rows to show, those that matter most first."""
        shown, mined = self.shown, max(1, sum(segment.is_mined for segment in self.segments))
        if not self.is_rules:
            return _fetch(_first(shown, MOST_ROWS, mined) if self.total > MOST_ROWS else shown)
        parts = [shown]
        if self.total > MOST_ROWS:
            length = partial(self.run.runner.dialect.macro, "array_length")
            pairs = shown.where(f"{length('antecedent')} = 1 AND {length('consequent')} = 1")
            partners = pairs.order_by("leverage DESC").per_item(PARTNERS_PER_ITEM)
            parts = [
                _first(shown, LEADING, mined),
                partners.order_by("rank", "count DESC").limit(PARTNERS),
                shown.order_by("lift DESC", "count DESC").limit(HIGHEST_LIFT),
            ]
        rows = [row for part in parts for row in _fetch(part)]
        distinct = {(self.segment_of(row), *map(tuple, (row["antecedent"], row["consequent"]))): row for row in rows}
        if shown.chosen_order:
            return list(distinct.values())
        # Unlike leverage, this can be compared between segments of different sizes.
        return sorted(distinct.values(), key=lambda row: -round(self._rule(row).extra, 6))

    @cached_property
    def rules(self) -> list[Rule]:
        return list(map(self._rule, self.rows)) if self.is_rules else []

    @cached_property
    def highlights(self) -> list[Highlight]:
        return find(self.rules, 6)

    @cached_property
    def segments(self) -> list[Segment]:
        """Largest first; none without `segment_by`."""
        rows = _fetch(Query.of(self.run, "segments").order_by("baskets DESC")) if self.lattice.segment_names else []
        return [Segment(self.segment_of(r), r["baskets"], r["min_count"], r["status"] == "mined") for r in rows]

    @cached_property
    def rules_by_segment(self) -> dict[str, list[Rule]]:
        """Largest segment first."""
        groups: dict[str, list[Rule]] = {segment.name: [] for segment in self.segments}
        for rule in self.rules:
            groups.setdefault(rule.segment, []).append(rule)
        return {name: rules for name, rules in groups.items() if rules}

    def supports(self, itemsets: list[list[object]]) -> dict[tuple[int, str], float]:
        """By the itemset's place in the list and a segment's name, wherever it is frequent."""
        rows = self.run.runner.fetch("report/by_segment", lattice=self.lattice, itemsets=itemsets)
        return {(place, _segment_name(values)): support for place, support, *values in rows}

    def name(self, item: object) -> str:
        return shorten(self._labels.get(item, str(item)), LONGEST_NAME)

    def names(self, items: Any) -> str:
        return " + ".join(map(self.name, items))

    def segment_of(self, row: dict[str, Any]) -> str:
        return _segment_name([row[name] for name in self.lattice.segment_names])

    @cached_property
    def _labels(self) -> dict[object, str]:
        select = f"SELECT DISTINCT value, label FROM {self.lattice.items}"
        return dict(self.run.runner.fetch(select)) if self.lattice.labelled else {}

    def _rule(self, row: dict[str, Any]) -> Rule:
        sides = tuple(row["antecedent"]), tuple(row["consequent"])
        return Rule(self.segment_of(row), *sides, row["count"], row["support"], row["confidence"], row["lift"])


def shorten(text: str, most: int) -> str:
    """The middle goes, since a code at the end may be all that tells two names apart."""
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}"


def _first(relation: Query, count: int, segments: int) -> Query:
    """At most `count` rows, shared out between the segments."""
    if segments == 1 or relation.name not in ("rules", "itemsets") or "rank" in relation.columns:
        return relation.limit(count)
    rows = relation.per_segment(max(count // segments, 10))
    return (rows if relation.chosen_order else rows.order_by("count DESC")).limit(count)


def _segment_name(values: list[object]) -> str:
    return " · ".join("(no value)" if value is None else str(value) for value in values)


def _fetch(relation: Query) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = relation.to_arrow().to_pylist()
    return rows
