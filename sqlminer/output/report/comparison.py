"""The leading combinations, counted in each segment, also where they are under its threshold."""

from dataclasses import dataclass

from sqlminer.errors import SqlminerError
from sqlminer.output.report.content import Content, Segment, segment_name
from sqlminer.output.report.highlights import highlights, in_turns
from sqlminer.output.report.rule import Rule, percent
from sqlminer.results.run import Run
from sqlminer.storage.rereading import as_mined

MOST_SEGMENTS, MOST_COMPARED = 20, 12
Itemset = tuple[object, ...]
#: By an itemset's place in the list and a segment's name.
Counts = dict[tuple[int, str], int]


@dataclass(frozen=True)
class Cell:
    #: None if it is unknown.
    count: int | None
    text: str
    #: From 0 to 1, for the highest share that is known in its row.
    shade: float | None
    is_highest: bool


@dataclass(frozen=True)
class Comparison:
    segments: list[Segment]
    #: A cell for each segment.
    rows: dict[Itemset, list[Cell]]
    caption: str
    title = "How the segments differ"


def compare(content: Content) -> Comparison | None:
    mined = [segment for segment in content.segments if segment.is_mined]
    if len(mined) < 2:
        return None
    leads: list[Rule] = [each.finding for each in highlights(content, MOST_COMPARED)]
    if not (rules := leads or in_turns(content.rules, MOST_COMPARED)):
        return None
    itemsets, segments = [(*rule.antecedent, *rule.consequent) for rule in rules], mined[:MOST_SEGMENTS]
    frequent = content.run.runner.fetch("report/frequent_by_segment", lattice=content.lattice, itemsets=itemsets)
    known = {(place, segment_name(values)): count for place, count, *values in frequent}
    known |= {(place, rule.segment): rule.count for place, rule in enumerate(rules)}
    recounted = _recount(content.run, itemsets, known)
    counts, otherwise = (recounted, 0) if recounted else (known, None)
    rows = {
        itemset: _cells([counts.get((place, segment.name), otherwise) for segment in segments], segments)
        for place, itemset in enumerate(itemsets)
    }
    is_partial = any(cell.count is None for cells in rows.values() for cell in cells)
    return Comparison(
        segments,
        rows,
        f"The share of each segment's {content.unit} that have all the items of "
        + ("a leading finding." if content.strongest else "a common rule.")
        + (
            " A question mark is a share that is unknown, and may be the highest of its row: it was not kept, and the "
            "source cannot be read as it was mined. Mine again to get it."
            if is_partial
            else " The darkest cell of a row is the highest. In a small segment, that may be chance."
        )
        + f" These are the {len(segments)} largest of {len(mined):,} segments." * (len(segments) < len(mined)),
    )


def _recount(run: Run, itemsets: list[Itemset], known: Counts) -> Counts | None:
    """None if the source is gone, or is no longer the one that was mined."""
    try:
        with run.working_aside(), as_mined(run, if_gone="", if_changed="") as lines:
            rows = run.runner.fetch("report/counts_by_segment", lines=lines, itemsets=itemsets)
    except SqlminerError:
        return None
    width = len(itemsets)
    counts = {(place, segment_name(list(row[width:]))): row[place] for row in rows for place in range(width)}
    return counts if known.items() <= counts.items() else None


def _cells(counts: list[int | None], segments: list[Segment]) -> list[Cell]:
    shares = [None if count is None else count / each.baskets for count, each in zip(counts, segments, strict=True)]
    highest = max(share or 0 for share in shares)
    return [
        Cell(None, "?", None, False)
        if share is None
        else Cell(count, percent(share), share / (highest or 1), 0 < share == highest and None not in shares)
        for count, share in zip(counts, shares, strict=True)
    ]
