"""Rules as views over the lattice, on ids. Names are attached last, in views.py."""

from dataclasses import replace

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
