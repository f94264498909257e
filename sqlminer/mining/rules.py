"""Rules as views over the lattice, on ids. Names are attached last, in views.py."""

from dataclasses import replace

from sqlminer.mining.guards import Overflow, describe_segment
from sqlminer.mining.lattice import Lattice
from sqlminer.mining.wanted import wanted_sets
from sqlminer.options import Options
from sqlminer.sql import Script, Table


def measured_rules(script: Script, lattice: Lattice, options: Options, prefix: str = "") -> Table:
    """Columns segment, itemset, antecedent and consequent (set ids), the three counts, and the measures."""
    splits = _splits(script, lattice, options, _wholes(script, lattice, options, prefix), prefix)
    if "fisher_p" in options.rule_measures or lattice.tested:
        splits = script.view(f"{prefix}fisher", "rules/fisher", splits=splits)
    return script.view(f"{prefix}measured", "rules/measured", splits=splits, lattice=lattice, options=options)


def guard_rules(script: Script, lattice: Lattice, options: Options) -> None:
    """Refuse more than `max_rules` rules. They are counted only where the bounds on their number leave doubt."""
    if lattice.most_rules <= options.max_rules:
        return
    wholes = _wholes(script, lattice, options, "guarded_")
    lengths = script.rows("guards/rule_bounds", wholes=wholes, lattice=lattice, options=options)
    sides = (options.min_lift, options.max_antecedent, options.max_consequent, options.antecedent, options.consequent)
    at_least = 0 if any(sides) else sum(row.sure * (2**row.length - 2) for row in lengths)
    if at_least <= options.max_rules < sum(row.itemsets * (2**row.length - 2) for row in lengths):
        splits = _splits(script, lattice, options, wholes, "guarded_")
        at_least = script.row("guards/rule_count", splits=splits, options=options).count
        script.drop(splits)
    script.drop(wholes)
    if at_least > options.max_rules:
        items = script.rows("guards/longest_set", lattice=lattice)
        segment, place = describe_segment(script, lattice.segments, items[0].segment, lattice.segment_names)
        raise Overflow(
            f"There are more rules than `max_rules={options.max_rules}`. {place}, the longest itemset has "
            f"{len(items)} items ({', '.join(row.label for row in items[:5])}{', ...' * (len(items) > 5)}), is in "
            f"{items[0].count:,} baskets, and splits in {2 ** len(items) - 2:,} ways. To go on, raise `min_confidence` "
            "or `min_count`, set `max_consequent=1`, `max_length` or `max_basket_size`, or raise `max_rules`.",
            segment,
        )


def add_rule_tables(script: Script, lattice: Lattice, options: Options) -> Lattice:
    """Work out what two of the measures need to know about rules other than their own."""
    if not {"fisher_p_adjusted", "improvement"} & set(options.rule_measures):
        return lattice
    wholes = _wholes(script, lattice, options, "all_")
    if "fisher_p_adjusted" in options.rule_measures:
        tested = script.table("tested", "rules/tested", wholes=wholes, lattice=lattice, options=options)
        lattice = replace(lattice, tested=tested)
    if "improvement" in options.rule_measures:
        splits = _splits(script, lattice, options, wholes, "all_")
        levels = [script.table("simpler_0", "rules/simplest", splits=splits, lattice=lattice)]
        for length in range(1, max(1, min(lattice.depth - 1, options.max_antecedent or lattice.depth)) + 1):
            levels.append(
                script.table(f"simpler_{length}", "rules/simpler", length=length, shorter=levels[-1], lattice=lattice)
            )
        lattice = replace(lattice, simpler=script.table("simpler", "rules/all_simpler", tables=levels[1:]))
    return lattice


def _wholes(script: Script, lattice: Lattice, options: Options, prefix: str) -> Table:
    return wanted_sets(script, f"{prefix}rule_sets", lattice.tables, options, shortest=2, of_any_kind=True)


def _splits(script: Script, lattice: Lattice, options: Options, wholes: Table, prefix: str) -> Table:
    return script.view(f"{prefix}splits", "rules/splits", wholes=wholes, lattice=lattice, options=options)
