"""Saying why a result has no rules."""

from math import floor

from sqlminer.errors import flag
from sqlminer.results.query import Query
from sqlminer.results.run import Run

_FILTERS = (
    *("min_confidence", "min_lift", "max_p", "drop_redundant", "min_length", "max_antecedent", "max_consequent"),
    *("antecedent", "consequent", "containing", "across"),
)


def why_no_rules(run: Run) -> str | None:
    """None if there are rules, or if none were asked for."""
    if "rules" not in run.views or len(Query.of(run, "measured").unordered().limit(1)):
        return None
    return f"There are no rules, because {run.summary.no_rule_sets or _cause(run)}"


def _cause(run: Run) -> str:
    options = run.options
    [best] = run.runner.fetch("results/best_rule", lattice=run.lattice, options=options, with_confidence=True)
    if not best.itemsets:
        return f"no itemset of two or more items is frequent. Lower {flag('min_count')}."
    if best.confidence is not None and best.confidence < options.min_confidence:
        best_so_far = floor(best.confidence * 10_000) / 10_000
        return f"none reaches {flag('min_confidence', options.min_confidence)}: the best confidence is {best_so_far:g}."
    filters = [flag(name) for name in _FILTERS if name in options.chosen()]
    return f"none meets all of {', '.join(filters)}. Loosen one." if filters[1:] else f"none meets {''.join(filters)}."
