"""The count to expect of a lattice's rule, from basket size and its shorter rules (Webb's productive rules)."""

from dataclasses import replace

from sqlminer.findings.bands import Bands
from sqlminer.mining import Lattice, count_sets
from sqlminer.mining.rules import splits_of
from sqlminer.sql import Table


def add_expected_counts(bands: Bands) -> Lattice:
    """For the measures expected_count and net_lift."""
    tests = expected_in_context(bands, splits_of(bands.script, bands.lattice, bands.options), shortest=2)
    return replace(bands.lattice, expected=bands.table("expected", "bands/expected", tests=tests))


def expected_in_context(bands: Bands, rules: Table | str, shortest: int) -> str:
    """A subquery with a row for each rule and antecedent item. No rule has fewer items than `shortest`."""
    script, lattice, counts = bands.script, bands.lattice, None
    needed = bands.table("sets_in_bands", "bands/needed_sets", shortest=shortest)
    if not script.pin_none("the baskets now need bands. Mine again.", f"SELECT id FROM {needed}"):
        select = f"SELECT * FROM {bands.links} WHERE id IN (SELECT id FROM {needed})"
        items = script.table("items_in_bands", f"-- One row for each of their items.\n{select}")
        known = replace(lattice, items=items, sets=needed, depth=max(1, lattice.depth - 1))
        counts = count_sets(script, known, bands.by_id, by=["band"], counting=bands.options.counting)
    set_bands = bands.table("set_bands", "bands/set_bands", counts=counts)
    contexts = bands.subquery("rules/contexts", rules=rules)
    return bands.subquery("bands/expected_in_context", contexts=contexts, set_bands=set_bands)
