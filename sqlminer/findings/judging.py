"""Whether a count is beyond what is expected, allowing for every rule that could have been tried."""

from sqlminer.findings.bands import Bands
from sqlminer.mining.rules import rules_tested
from sqlminer.options import Options
from sqlminer.sql import Table

#: The chance of any false finding in a segment, unless `max_p` gives another. A level of 0 has no logarithm.
DEFAULT_LEVEL, _LOWEST_LEVEL, _HIGHEST_LEVEL = 0.01, 1e-250, 0.1
#: The expected counts are off by a few per cent, which half a million baskets would make significant.
HIGH_MARGIN, LOW_MARGIN = 1.1, 0.8


def level_of(options: Options) -> float:
    return DEFAULT_LEVEL if options.max_p is None else min(max(options.max_p, _LOWEST_LEVEL), _HIGHEST_LEVEL)


def judge(bands: Bands, tests: Table | str, longest: int, max_consequent: int = 1) -> str:
    """A subquery with each rule's expected_count, net_lift, evidence and p_adjusted."""
    tested = rules_tested(bands.script, bands.line_counts, bands.named_items, bands.options, longest, max_consequent)
    return bands.subquery("findings/judged", tests=tests, tested=tested, high_margin=HIGH_MARGIN)
