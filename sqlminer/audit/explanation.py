"""What `explain` returns, and its text."""

from dataclasses import astuple, dataclass
from typing import Any

from sqlminer.audit.expectation import Expectation
from sqlminer.errors import printable
from sqlminer.output.display import as_cell, plain_table

_MOST_ITEMS_SHOWN = 12


@dataclass(frozen=True)
class Contingency:
    """A rule's 2×2 table in one segment, counted from the source as it is now."""

    #: By column name; empty without `segment_by`.
    segment: dict[str, Any]
    both_sides: int
    antecedent_only: int
    consequent_only: int
    neither: int
    support: float | None
    confidence: float | None
    lift: float | None
    in_result: bool
    #: For a rule that the result lacks, each threshold or option that it misses, as a sentence.
    missed: list[str]
    #: A sentence, if the result says something other than this recount.
    disagreement: str | None
    #: What basket size and its shorter rules would give. None where the sides never meet their context.
    expectation: Expectation | None = None
    #: Whether the findings have it. It is known only if they are stored or have been read.
    is_finding: bool = False

    @property
    def baskets(self) -> int:
        return self.both_sides + self.antecedent_only + self.consequent_only + self.neither

    @property
    def verdict(self) -> str:
        if self.disagreement:
            return self.disagreement
        if self.in_result:
            return "In the result, with these counts."
        return " ".join(
            ["A finding, but not among the rules." if self.is_finding else "Not in the result.", *self.missed]
        )


@dataclass(frozen=True)
class Sample:
    """A basket that holds the antecedent."""

    segment: dict[str, Any]
    key: tuple[Any, ...]
    has_consequent: bool
    items: list[str]


@dataclass(frozen=True, repr=False)
class Explanation:
    #: By label, where there are labels.
    antecedent: list[str]
    consequent: list[str]
    #: One for each segment.
    tables: list[Contingency]
    samples: list[Sample]
    #: A SELECT on the source that gives the four counts of each table.
    sql: str
    #: What the SELECT needs in order to run.
    notes: list[str]

    @property
    def agrees(self) -> bool:
        """Whether the result and the source agree on this rule."""
        return not any(table.disagreement for table in self.tables)

    def __repr__(self) -> str:
        rule = f"X: {as_cell(self.antecedent)}\nY: {as_cell(self.consequent)}"
        parts = [rule, _square(self.tables[0]) if len(self.tables) == 1 else _rows(self.tables)]
        if len(self.tables) == 1 and (expectation := self.tables[0].expectation):
            parts.append(_bands(expectation, self.antecedent, self.tables[0].both_sides))
        if self.samples:
            parts.append(_samples(self.samples))
        parts += ["To count it yourself:", f"{self.sql};", *(f"Note: {each}" for each in self.notes)]
        return printable("\n\n".join(parts), keeping="\n\t")


def _square(table: Contingency) -> str:
    a, b, c, d = table.both_sides, table.antecedent_only, table.consequent_only, table.neither
    rows = [["X", a, b, a + b], ["no X", c, d, c + d], ["all", a + c, b + d, table.baskets]]
    measures = {
        "support": (f"{a} / {table.baskets}", table.support),
        "confidence": (f"{a} / {a + b}", table.confidence),
        "lift": (f"{a} × {table.baskets} / ({a + b} × {a + c})", table.lift),
    }
    sums = [f"{name} = {sum} = {value:.4g}" for name, (sum, value) in measures.items() if value is not None]
    corner = ", ".join(f"{name}={value}" for name, value in table.segment.items()) or "baskets"
    return "\n".join([plain_table([corner, "Y", "no Y", "all"], rows), "", *sums, table.verdict])


def _bands(expectation: Expectation, antecedent: list[str], count: int) -> str:
    others = list(antecedent)
    item, expected = others.pop(expectation.place), expectation.expected_count
    opening = "What basket size alone would give:"
    if others:
        opening = (
            f"What basket size would give among the baskets with {as_cell(others)}, if {as_cell(item)} added nothing:"
        )
    rows: list[list[Any]] = [
        ["-".join(map(str, sorted({band.smallest, band.largest}))), *astuple(band)[2:]] for band in expectation.bands
    ]
    rows.append(
        ["all", *(sum(row[place] for row in rows) for place in range(1, 5)), expected, sum(row[-1] for row in rows)]
    )
    table = plain_table(
        ["items", "baskets", as_cell(item) if others else "X", "Y", "both", "expected", "at most"], rows
    )
    sums = [f"net_lift = {count} / {expected:.6g} = {expectation.net_lift:.4g}"]
    if (p := expectation.p_adjusted) is not None:
        verdict = "within" if p <= expectation.level else "over"
        sums.append(f"p_adjusted = {p:.3g}, {verdict} the {expectation.level:g} that a finding may have.")
    elif expectation.net_lift < 1 and not others:
        sums.append("That is fewer than expected. The negative pairs list those for which it is significant.")
    return "\n".join([opening, table, "", *sums])


def _rows(tables: list[Contingency]) -> str:
    if not tables:
        return "The source has no baskets."
    rows = [
        [
            *(*t.segment.values(), t.both_sides, t.antecedent_only, t.consequent_only, t.neither, t.confidence),
            *(t.expectation and t.expectation.expected_count, t.verdict),
        ]
        for t in tables
    ]
    headings = ["X and Y", "X only", "Y only", "neither", "confidence", "expected", ""]
    return plain_table([*tables[0].segment, *headings], rows)


def _samples(samples: list[Sample]) -> str:
    rows = []
    for sample in samples:
        more = len(sample.items) - _MOST_ITEMS_SHOWN
        items = sample.items[:_MOST_ITEMS_SHOWN] + [f"and {more:,} more"] * (more > 0)
        holds = "X and Y" if sample.has_consequent else "X only"
        rows.append([*sample.segment.values(), list(sample.key), holds, items])
    return plain_table([*samples[0].segment, "sample basket", "holds", "items"], rows)
