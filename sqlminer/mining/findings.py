"""What the summary says about a finished search."""

from dataclasses import replace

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
    lengths = {row.length: row for row in script.rows("levels/findings", sets=lattice.sets, few=_FEW_BASKETS)}
    if lattice.tested:
        summary.rules_tested = script.row("rules/all_tested", tested=lattice.tested).rules_tested
    if options.top:
        # The count rose during the search, so some sets that were frequent at their level no longer are.
        final = {length: row.itemsets for length, row in lengths.items()}
        summary.levels = [replace(level, frequent=final.get(level.length, 0)) for level in summary.levels]
        _note_top(options, summary, longer=sum(final.values()) - final.get(1, 0))
    if (
        not lengths
        and summary.segments > summary.segments_skipped
        and (most := script.row("items/commonest", line_counts=line_counts).line_count)
    ):
        summary.notes.append(f"No itemset is frequent: the commonest item is on {most:,} lines.")
    if options.max_p is None and (thin := sum(row.thin for row in lengths.values())):
        summary.notes.append(
            f"{thin:,} itemsets rest on fewer than {_FEW_BASKETS} baskets, so their rules may be chance. "
            "Raise `min_count`, or keep only significant rules with `max_p=0.05`."
        )


def _note_top(options: Options, summary: Summary, longer: int) -> None:
    top = options.top or 0
    asked = "`top_itemsets`" if options.top_itemsets else "With no threshold given, `top_itemsets`"
    reached = f"the count {summary.min_count:,}" if summary.min_count else "each segment's count"
    note = f"{asked} chose {reached}, looking for {top:,} itemsets of two or more items."
    is_plain = options.min_length <= 2 and not options.itemset_kind
    if is_plain and longer > 3 * max(top, 100) * (summary.segments - summary.segments_skipped):
        note += f" Ties brought that to {longer:,}; `min_count` or `max_length` would leave fewer."
    summary.notes.append(note)
