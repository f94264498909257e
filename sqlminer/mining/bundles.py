"""Keeping one bundle from filling the default search's top with its combinations."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, groupby
from math import comb

from sqlminer.errors import flag
from sqlminer.mining.lattice import LevelTables
from sqlminer.options import DEFAULT_TOP_ITEMSETS, Options
from sqlminer.sql import Script, Table

LEAST_BUNDLE, _MOST_NAMED, _MOST_ITEMS_NAMED = 8, 3, 30


@dataclass(frozen=True)
class Bundle:
    segment: int
    count: int
    labels: list[str]


def limit_bundles(
    script: Script, options: Options, levels: Sequence[LevelTables], items: Table
) -> tuple[Table, list[Bundle]]:
    """The last level's sets, with one set left of each bundle, and the commonest bundles of each segment."""
    shorter, last = levels[-2:]
    values = {"last": last, "shorter": shorter, "items": items}
    ties = script.table(f"bundle_ties_{last.length}", "top/bundle_ties", ties=fewest_items(options) - 1, **values)
    if not ties.rows:
        return last.sets, []
    rows = script.probe("top/bundle_items", ties=ties, most=_MOST_NAMED, **values) or []
    sets = script.table(f"unbundled_sets_{last.length}", "top/unbundled", ties=ties, options=options, **values)
    by_bundle = groupby(rows, key=lambda row: (row.segment, row.count, row.id))
    return sets, [Bundle(segment, total, [row.label for row in rows]) for (segment, total, _), rows in by_bundle]


def describe(bundles: Sequence[Bundle], has_targets: bool) -> list[str]:
    """A bundle is met again from each of its parts, and at each level, but is named once."""
    named: list[Bundle] = []
    for bundle in sorted(bundles, key=lambda each: (-len(each.labels), -each.count)):
        if not any(2 * len({*bundle.labels} & {*other.labels}) > len(bundle.labels) for other in named):
            named.append(bundle)
    return [
        f"{len(each.labels):,} items come as a bundle in {each.count:,} baskets{' with a target' * has_targets}: "
        f"{', '.join(each.labels[:_MOST_ITEMS_NAMED])}{', ...' * (len(each.labels) > _MOST_ITEMS_NAMED)}. "
        f"Most of their combinations are left out, since they all say the same. Give {flag('min_count')} to list them."
        for each in sorted(named, key=lambda each: -each.count)[:_MOST_NAMED]
    ]


def fewest_items(options: Options) -> int:
    """The size from which one bundle's combinations would be a fifth of the top."""

    def combinations(size: int) -> int:
        return sum(comb(size, length) for length in range(2, min(options.max_length or size, size) + 1))

    return next(size for size in count(LEAST_BUNDLE) if combinations(size) >= DEFAULT_TOP_ITEMSETS // 5)
