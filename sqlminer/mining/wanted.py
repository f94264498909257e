"""Which frequent itemsets the options ask for."""

from collections.abc import Mapping

from sqlminer.options import Options
from sqlminer.sql import Script, Table


def wanted_sets(
    script: Script,
    name: str,
    tables: Mapping[str, Table],
    options: Options,
    shortest: int = 1,
    longest: int | None = None,
    of_any_kind: bool = False,
) -> Table:
    """A view over a lattice's `tables`. `shortest` and `longest` narrow the lengths that the options allow."""
    return script.view(
        name,
        "levels/wanted",
        options=options,
        shortest=max(shortest, options.min_length),
        longest=longest or options.max_length,
        kind=None if of_any_kind else options.itemset_kind,
        **tables,
    )
