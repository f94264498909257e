"""From lines to a finished lattice."""

from collections.abc import Mapping
from dataclasses import replace
from math import floor
from typing import Any

from sqlminer.errors import GuardError
from sqlminer.lines import Lines
from sqlminer.mining.bundles import describe
from sqlminer.mining.counting import SparseCounter
from sqlminer.mining.findings import note_findings, note_reading
from sqlminer.mining.guards import Guards, Overflow
from sqlminer.mining.lattice import Lattice
from sqlminer.mining.levels import LevelSearch
from sqlminer.mining.per_item import mine_per_item
from sqlminer.mining.reading import read_baskets
from sqlminer.mining.recount import recount
from sqlminer.mining.rules import add_rule_tables, guard_rules
from sqlminer.mining.top import TopPlan
from sqlminer.options import Options
from sqlminer.sql import Row, Script
from sqlminer.summary import Summary


def mine_lattice(
    script: Script, lines: Lines, options: Options, summary: Summary, floors: Mapping[int, int] | None = None
) -> Lattice:
    """Find the frequent itemsets, and fill in the summary. Of the tables made here, only the lattice's stay.

    `floors` has, by segment id, the counts that a search for the top must not go below.
    """
    earlier = list(script.owned)
    if options.closed_per_item:
        lattice = mine_per_item(script, lines, options, summary)
    else:
        lattice = _mine_levels(script, lines, options, summary, floors or {})
    if lines.labels:
        values = {"items": lattice.items, "subsets": lattice.subsets, "columns": lines.segment_columns}
        items = script.table("labelled_items", "items/labelled", None, labels=lines.labels, options=options, **values)
        lattice = replace(lattice, items=items)
    script.drop_all_but([*earlier, *lattice.tables.values()])
    return lattice


def _mine_levels(
    script: Script, lines: Lines, options: Options, summary: Summary, floors: Mapping[int, int]
) -> Lattice:
    if options.top:
        search, lattice = _search_top(script, lines, options, summary, floors)
    else:
        search, lattice = _search(script, lines, options)
    if script.live:
        summary.counting, summary.levels = search.counter.description, search.report
        note_reading(script, lattice.segments, search.reading.line_counts, options, summary)
        note_findings(script, lattice, search.reading.line_counts, options, summary)
        if search.bundles:
            reached = dict(script.rows("segments/thresholds", segments=lattice.segments))
            bundles = [bundle for bundle in search.bundles if bundle.count >= reached[bundle.segment]]
            summary.has_bundles = bool(bundles)
            summary.notes += describe(bundles, bool(search.reading.target_option))
        if summary.segments > summary.segments_skipped and summary.baskets and options.max_length != 1:
            summary.notes += _count_for_rules(script, lines, options, lattice, summary)
    return replace(lattice, bins=lines.bins, ancestors=lines.ancestors)


def _count_for_rules(script: Script, lines: Lines, options: Options, lattice: Lattice, summary: Summary) -> list[str]:
    """If no itemset could make a rule, say why. Only now are the lines at hand, to find the count at which one can."""
    if _best_rule(script, lattice, options).itemsets:
        return []
    fewest = max(2, options.min_length)
    narrowing = [f"`{name}`" for name in ("containing", "antecedent", "consequent") if getattr(options, name)]
    together = f"{'two' if fewest == 2 else fewest} items" + f" that meet {' and '.join(narrowing)}" * bool(narrowing)
    lenient = replace(options, min_count=None, min_support=None, top_itemsets=1, itemset_kind=None, max_length=fewest)
    lenient = replace(lenient, max_p=None, drop_redundant=False, measures=(), max_itemsets=None, max_rules=None)
    best, logged = None, len(script.statements)
    if summary.min_count != 1:
        prefix, script.prefix = script.prefix, f"{script.prefix}_best"
        try:
            best = _best_rule(script, _search_top(script, lines, lenient, Summary(), {})[1], lenient)
        except GuardError:
            return [f"There are no rules, because no {together} share enough baskets. Lower `min_count`."]
        finally:
            script.prefix = prefix
            del script.statements[logged:]
    if not best or not best.itemsets:
        advice = f"Choose other items for {' or '.join(narrowing)}." if narrowing else "Check `basket` and `item`."
        advice = advice if fewest == 2 else "Lower `min_length`."
        return [f"There are no rules, because no basket holds {together}. {advice}"]
    at = f"{summary.min_count:,} baskets" if summary.min_count else "enough baskets"
    advice = f"`min_count={best.count}`" + " in place of `min_support`" * bool(options.min_support)
    if best.confidence is not None and best.confidence < options.min_confidence:
        advice += f" and `min_confidence={floor(best.confidence * 10_000) / 10_000:g}`"
    return [f"There are no rules, because no {together} share {at}. The commonest share {best.count:,}: try {advice}."]


def _best_rule(script: Script, lattice: Lattice, options: Options) -> Row:
    with_confidence = options.top_itemsets == 1
    return script.row("results/best_rule", lattice=lattice, options=options, with_confidence=with_confidence)


def _search_top(
    script: Script, lines: Lines, options: Options, summary: Summary, floors: Mapping[int, int]
) -> tuple[LevelSearch, Lattice]:
    plan = TopPlan(script, options, lines.segment_columns, floors)
    if plan.top > options.max_itemsets:
        raise GuardError(f"`top_itemsets={plan.top}` is past `max_itemsets={options.max_itemsets}`. Change either.")
    earlier = list(script.owned)
    while True:
        try:
            search, lattice = _search(script, lines, options, plan)
        except Overflow as overflow:
            plan.rise_above(overflow)
        else:
            if not script.live or not (unfilled := script.rows("top/unfilled", segments=lattice.segments)):
                break
            all_pairs = search.counter.all_pairs if isinstance(search.counter, SparseCounter) else None
            plan.lower(unfilled, lattice.segments, lattice.items, all_pairs)
        script.drop_all_but(earlier)
    script.check("the top itemsets now have lower counts. Mine again.", "top/unfilled", segments=lattice.segments)
    if (plan.floors or search.dropped_ties) and script.rows("top/short", segments=lattice.segments):
        summary.notes.append(
            f"{'Some segments have' if lines.segment_names else 'There are'} fewer itemsets than `top_itemsets` looked "
            "for, because at the next lower count too many itemsets tie. A few long baskets can cause this: "
            "see `max_basket_size` and `max_length`."
        )
    return search, lattice


def _search(script: Script, lines: Lines, options: Options, plan: TopPlan | None = None) -> tuple[LevelSearch, Lattice]:
    reading = read_baskets(script, lines, options, plan.start if plan else None)
    if isinstance(reading.counter, SparseCounter):
        reading.counter.keep_all_pairs = bool(plan and plan.pairs_decide and not lines.ancestors)
    guards = Guards(script, lines, options, reading.items)
    search = LevelSearch(script, options, reading, guards)
    search.run()
    lattice = _assemble(script, lines, search)
    if script.live and options.guards_rules_at_once:
        guard_rules(script, lattice, options)
    return search, add_rule_tables(script, lattice, options)


def _assemble(script: Script, lines: Lines, search: LevelSearch) -> Lattice:
    reading, top, depth = search.reading, search.options.top, len(search.levels)
    recounts = None
    if reading.full_counter:
        sets, subsets = search.union("_beside_targets")
        tables: dict[str, Any] = {"sets": sets, "subsets": subsets, "items": reading.items}
        others = script.table("other_sets", "levels/without_targets", option=reading.target_option, **tables)
        recounts = recount(script, reading.full_counter, others, depth)
    if top:
        sets = script.view("sets_found", "levels/all_sets", levels=search.levels, recounts=recounts, segments=None)
        subsets = script.view("subsets_found", "levels/all_subsets", levels=search.levels, sets=None)
        search.raise_to_top(sets, subsets, search.options.max_length, "_at_end")
    thresholds = search.segments if top else None
    sets = script.table("sets", "levels/all_sets", levels=search.levels, recounts=recounts, segments=thresholds)
    subsets = script.table("subsets", "levels/all_subsets", levels=search.levels, sets=sets if top else None)
    return Lattice(search.segments, reading.items, sets, subsets, depth, lines.segment_names, bool(lines.labels))
