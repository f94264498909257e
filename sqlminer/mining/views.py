"""The views that users read."""

from sqlminer.mining.lattice import Lattice
from sqlminer.mining.rules import measured_rules
from sqlminer.mining.wanted import wanted_sets
from sqlminer.options import Options
from sqlminer.sql import Script, Table

#: By name: itemsets, rules, segments and, when stored, rule_items; and measured and names, on which these rest.
#: Under `closed_per_item`: item_patterns, segments and names.
Views = dict[str, Table]


def create_views(script: Script, lattice: Lattice, options: Options, stored: bool = False) -> Views:
    shared = {"lattice": lattice, "options": options, "with_text": stored or lattice.labelled}
    names = script.view("names", "views/names", **shared)
    segments = script.view(
        "segment_list", "views/segments", segments=lattice.segments, segment_names=lattice.segment_names
    )
    if options.closed_per_item:
        patterns = script.view("item_patterns", "per_item/item_patterns", names=names, **shared)
        return {"names": names, "segments": segments, "item_patterns": patterns}
    wanted = wanted_sets(script, "wanted", lattice.tables, options)
    measured = measured_rules(script, lattice, options)
    views = {
        "names": names,
        "measured": measured,
        "segments": segments,
        "itemsets": script.view("itemsets", "views/itemsets", names=names, wanted=wanted, **shared),
        "rules": script.view("rules", "views/rules", names=names, measured=measured, with_id=stored, **shared),
    }
    if stored:
        views["rule_items"] = script.view("rule_items", "views/rule_items", names=names, measured=measured, **shared)
    return views
