"""Rules as views over the lattice, on ids. Names are attached last, in views.py."""

from dataclasses import replace

from sqlminer.errors import flag
from sqlminer.mining.guards import Overflow, describe_segment
from sqlminer.mining.lattice import Lattice
from sqlminer.options import Options
from sqlminer.sql import Script, Table


def measured_rules(script: Script, lattice: Lattice, options: Options, keep_p_values: bool = False) -> Table:
    """Columns segment, itemset, antecedent and consequent (set ids), the three counts, and the measures."""
    splits = _splits(script, lattice, options)
    if "fisher_p" in options.rule_measures or lattice.tested:
        # Its tail sums are too slow to work out for every reader of a stored result.
        splits = (script.table if keep_p_values else script.view)("fisher", "rules/fisher", splits=splits)
    return script.view("measured", "rules/measured", splits=splits, lattice=lattice, options=options)


def guard_rules(script: Script, lattice: Lattice, options: Options) -> None:
    """Refuse more than `max_rules` rules. They are counted only where the bounds on their number leave doubt."""
    if lattice.most_rules <= options.max_rules:
        return
    with script.scope(is_saved=False):
        _guard(script, lattice, options)


def _guard(script: Script, lattice: Lattice, options: Options) -> None:
    rule_sets = _rule_sets(script, "rule_sets", lattice, options, shortest=2)
    lengths = script.probe("guards/rule_bounds", rule_sets=rule_sets, lattice=lattice, options=options) or []
    sides = (options.min_lift, options.max_antecedent, options.max_consequent, options.antecedent, options.consequent)
    at_least = 0 if any(sides) else sum(row.sure * (2**row.length - 2) for row in lengths)
    if at_least <= options.max_rules < sum(row.itemsets * (2**row.length - 2) for row in lengths):
        splits = _splits(script, lattice, options)
        at_least = script.probe_row("guards/rule_count", splits=splits, options=options).count
    if at_least > options.max_rules:
        items = script.probe("guards/longest_set", lattice=lattice) or []
        segment, place = describe_segment(script, lattice.segments, items[0].segment, lattice.segment_names)
        raise Overflow(
            f"There are more rules than {flag('max_rules', options.max_rules)}. {place}, the longest itemset has "
            f"{len(items)} items ({', '.join(row.label for row in items[:5])}{', ...' * (len(items) > 5)}), is in "
            f"{items[0].count:,} baskets, and splits in {2 ** len(items) - 2:,} ways. To go on, raise "
            f"{flag('min_confidence')} or {flag('min_count')}, set {flag('max_consequent', 1)}, {flag('max_length')} "
            f"or {flag('max_basket_size')}, or raise {flag('max_rules')}.",
            segment,
        )


def add_rule_tables(script: Script, lattice: Lattice, options: Options) -> Lattice:
    """Work out what two of the measures need to know about rules other than their own."""
    if "fisher_p_adjusted" in options.rule_measures:
        rule_sets = _rule_sets(script, "tested_sets", lattice, options, shortest=2)
        tested = script.table("tested", "rules/tested", rule_sets=rule_sets, lattice=lattice, options=options)
        lattice = replace(lattice, tested=tested)
    if "improvement" in options.rule_measures:
        splits = _splits(script, lattice, options)
        levels = [script.table("simpler_0", "rules/simplest", splits=splits, lattice=lattice)]
        for length in range(1, max(1, min(lattice.depth - 1, options.max_antecedent or lattice.depth)) + 1):
            values = {"length": length, "shorter": levels[-1], "lattice": lattice}
            levels.append(script.table(f"simpler_{length}", "rules/simpler", **values))
        lattice = replace(lattice, simpler=script.table("simpler", "rules/all_simpler", tables=levels[1:]))
    return lattice


def _splits(script: Script, lattice: Lattice, options: Options) -> Table:
    # A single item has no subset but the empty set, and so makes no rule by itself.
    rule_sets = _rule_sets(script, "rule_sets", lattice, options)
    return script.view("splits", "rules/splits", rule_sets=rule_sets, lattice=lattice, options=options)


def _rule_sets(script: Script, name: str, lattice: Lattice, options: Options, shortest: int = 1) -> Table:
    return lattice.wanted(script, name, replace(options, itemset_kind=None), shortest)
