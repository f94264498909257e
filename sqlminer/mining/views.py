"""The views that users read."""

from collections.abc import Sequence
from typing import Any

from sqlminer.columns import COUNTS
from sqlminer.mining.lattice import Lattice
from sqlminer.mining.rules import measured_rules
from sqlminer.options import Options
from sqlminer.sql import Script, Table

#: By name: itemsets, rules, segments and, when stored, rule_items; and measured and names, on which these rest.
#: Under `closed_per_item`: item_patterns, segments and names.
Views = dict[str, Table]


def create_views(
    script: Script, lattice: Lattice, options: Options, is_stored: bool, keep_p_values: bool = False
) -> Views:
    shared: dict[str, Any] = {"lattice": lattice, "with_text": is_stored or lattice.labelled}
    names = script.view("names", "views/names", **shared)
    views = {"names": names, "segments": script.view("segment_list", "views/segments", **shared)}
    if options.closed_per_item:
        return views | {"item_patterns": script.view("item_patterns", "per_item/item_patterns", names=names, **shared)}
    wanted = lattice.wanted(script, "wanted", options)
    views["itemsets"] = script.view("itemsets", "views/itemsets", names=names, wanted=wanted, **shared)
    views["measured"] = measured = measured_rules(script, lattice, options, keep_p_values)
    if is_stored:
        views["rule_items"] = script.view("rule_items", "views/rule_items", names=names, measured=measured, **shared)
    select = name_rules(script, lattice, views, measured, (*COUNTS, *options.rule_measures))
    return views | {"rules": script.view("rules", select)}


def name_rules(script: Script, lattice: Lattice, views: Views, rules: Table, columns: Sequence[str]) -> str:
    """A SELECT of `rules` (segment, antecedent and consequent as ids, and `columns`) as the result spells its own."""
    is_stored = "rule_items" in views
    values = {"lattice": lattice, "names": views["names"], "rules": rules, "columns": columns}
    return script.dialect.render("views/rules", with_text=is_stored or lattice.labelled, with_id=is_stored, **values)
