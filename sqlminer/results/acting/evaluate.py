"""A result's rules, measured again on other data."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlminer.columns import COUNTS, refuse_taken
from sqlminer.engines import Runner
from sqlminer.mining.counting import choose_counter
from sqlminer.mining.reading import measure_shape
from sqlminer.mining.recount import recount
from sqlminer.results.acting.other_source import OtherSource, naming, read_other, require_rules
from sqlminer.results.relation import Relation
from sqlminer.results.run import Run
from sqlminer.sql import Table

#: These compare a rule with others that the search met, so they belong to the search.
_OF_THE_SEARCH = ("fisher_p_adjusted", "improvement")


def evaluate(run: Run, source: object, overrides: Mapping[str, Any]) -> Relation:
    require_rules(run, "evaluate")
    measures = [name for name in run.options.rule_measures if name not in _OF_THE_SEARCH]
    refuse_taken(run.lattice.segment_names, [f"new_{name}" for name in (*COUNTS, *measures)])
    with run.working_aside() as runner:
        earlier = list(runner.owned)
        with read_other(run, runner, source, overrides) as other:
            counts, segments = _count(run, runner, other)
        runner.drop_all_but([*earlier, counts, segments])
        splits = runner.view("splits", "evaluate/splits", counts=counts, segments=segments, **naming(run))
        if "fisher_p" in measures:
            splits = runner.view("fisher", "rules/fisher", splits=splits)
        view = runner.view("evaluated_rules", "evaluate/rules", splits=splits, measures=measures, **naming(run))
    return replace(Relation.of(run, "rules"), name="evaluated_rules", source=str(view))


def _count(run: Run, runner: Runner, other: OtherSource) -> tuple[Table, Table]:
    """The count of each of the result's itemsets, and the N of each of its segments."""
    lattice, lines = run.lattice, other.lines
    other_segments = runner.table(
        "other_segments", "segments/segments", lines=lines, min_support=None, least_count=1, min_baskets=1
    )
    segments = runner.table(
        "segments",
        "evaluate/segments",
        segments=lattice.segments,
        other_segments=other_segments,
        lines=lines,
        casts=other.casts,
    )
    shape = measure_shape(runner, other.items, segments)
    counter = choose_counter(run.options.counting, shape)(runner, lines, other.items, shape)
    recounts = recount(runner, counter, lattice.sets, lattice.depth)
    return runner.table("counts", "evaluate/counts", recounts=recounts), segments
