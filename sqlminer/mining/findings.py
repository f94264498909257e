"""What the summary says about a finished search."""

from sqlminer.mining.lattice import Lattice
from sqlminer.options import Options
from sqlminer.sql import Script, Table
from sqlminer.summary import Summary

_FEW_BASKETS = 10


def note_reading(script: Script, segments: Table, line_counts: Table, options: Options, summary: Summary) -> None:
    totals = script.row("segments/totals", segments=segments)
    summary.baskets, summary.segments, summary.segments_skipped = totals.baskets, totals.segments, totals.skipped
    summary.min_count = totals.lowest_count if totals.lowest_count == totals.highest_count else None
    spellings = script.row("items/spellings", line_counts=line_counts)
    summary.items = spellings.items
    if spellings.clashes:
        summary.notes.append(
            f"Some items differ only in letter case, such as {spellings.example}. "
            "They are kept apart; `ignore_case` merges them."
        )
    if totals.skipped:
        summary.notes.append(
            f"{totals.skipped:,} of the segments have fewer baskets than `min_baskets={options.min_baskets}`. "
            "The segments view lists them as skipped."
        )


def note_findings(script: Script, lattice: Lattice, line_counts: Table, options: Options, summary: Summary) -> None:
    found = script.row("levels/findings", lattice=lattice, line_counts=line_counts, few=_FEW_BASKETS)
    if lattice.tested:
        summary.rules_tested = found.rules_tested
    if options.top:
        asked = "`top_itemsets`" if options.top_itemsets else "With no threshold given, `top_itemsets`"
        reached = f"the count {summary.min_count:,}" if summary.min_count else "each segment's count"
        summary.notes.append(f"{asked} chose {reached}, looking for {options.top:,} itemsets of two or more items.")
    if not found.itemsets and found.most_lines:
        summary.notes.append(f"No itemset is frequent: the commonest item is on {found.most_lines:,} lines.")
    if found.thin and options.max_p is None:
        summary.notes.append(
            f"{found.thin:,} itemsets rest on fewer than {_FEW_BASKETS} baskets, so their rules may be chance. "
            "Raise `min_count`, or keep only significant rules with `max_p=0.05`."
        )
