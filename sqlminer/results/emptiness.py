"""Saying why a result has no rules."""

from math import floor

from sqlminer.results.relation import Relation
from sqlminer.results.run import Run

_FILTERS = (
    *("min_confidence", "min_lift", "max_p", "drop_redundant", "min_length", "max_antecedent", "max_consequent"),
    *("antecedent", "consequent", "containing"),
)


def why_no_rules(run: Run) -> str | None:
    """None if there are rules, or if none were asked for."""
    if "rules" not in run.views or len(Relation.of(run, "measured").unordered().limit(1)):
        return None
    options, runner = run.options, run.runner
    if not run.summary.baskets:
        return "There are no rules, because there are no baskets. Check the source and any filter on it."
    if run.summary.segments == run.summary.segments_skipped:
        return "There are no rules, because every segment was skipped. Lower `min_baskets`."
    if options.max_length == 1:
        return "There are no rules, because a rule needs two items. Raise `max_length`."
    values = {"lattice": run.lattice, "options": options, "with_confidence": True}
    best = runner.fetch(runner.dialect.render("results/best_rule", **values))[0]
    if not best.itemsets:
        found_by_the_run = (note for note in run.summary.notes if note.startswith("There are no rules"))
        return next(found_by_the_run, "There are no rules, because no itemset for one is frequent. Lower `min_count`.")
    if best.confidence is not None and best.confidence < options.min_confidence:
        return (
            f"There are no rules at `min_confidence={options.min_confidence:g}`: "
            f"the best confidence is {floor(best.confidence * 10_000) / 10_000:g}."
        )
    filters = ", ".join(f"`{name}`" for name in _FILTERS if name in options.chosen())
    return f"There are no rules, because none meets all of {filters}. Loosen one of them."
