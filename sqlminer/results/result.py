"""What `mine` and `load` return. A method imports its module when called, which keeps a plain run quick to start."""

from __future__ import annotations

import os
from functools import cached_property
from types import TracebackType
from typing import TYPE_CHECKING, Any

from sqlminer.errors import GuardError, UsageError
from sqlminer.options import Items
from sqlminer.results.emptiness import why_no_rules
from sqlminer.results.output.export import write
from sqlminer.results.relation import Relation
from sqlminer.results.run import Run
from sqlminer.summary import Summary

if TYPE_CHECKING:
    from sqlminer.results.audit.explanation import Explanation
    from sqlminer.results.audit.verify import Verification
    from sqlminer.results.output.report import Charts

VIEWS = ("rules", "itemsets", "segments", "item_patterns")


class Result:
    """Itemsets and rules, still inside the database. Unless stored, they go on `close()`, after `with`, or at exit."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @property
    def itemsets(self) -> Relation:
        return self.view("itemsets")

    @property
    def rules(self) -> Relation:
        return self.view("rules")

    @property
    def segments(self) -> Relation:
        return self.view("segments")

    @property
    def item_patterns(self) -> Relation:
        return self.view("item_patterns")

    def view(self, name: str | None = None) -> Relation:
        """A view by name; without one, the main view: the rules, or the item patterns."""
        present = [view for view in VIEWS if view in self._run.views]
        name = name or ("item_patterns" if "item_patterns" in present else "rules")
        if name not in present:
            cause = "with" if self._run.options.closed_per_item else "without"
            raise UsageError(f"A result mined {cause} `closed_per_item` has no {name}. It has {', '.join(present)}.")
        return Relation.of(self._run, name)

    @cached_property
    def summary(self) -> Summary:
        summary = self._run.summary
        if self._run.is_open and (reason := why_no_rules(self._run)) and reason not in summary.notes:
            summary.notes.append(reason)
        return summary

    @property
    def script(self) -> str:
        """Every statement that ran, as one script."""
        return self._run.script

    def recommend(
        self, cart: Items | None = None, *, baskets: object = None, top: int | None = None, **options: Any
    ) -> Relation:
        """Items that a cart lacks, each once, by best confidence and then lift, with the rule behind each.

        With `baskets`, a source, the same for each of its baskets. It is read as in `evaluate`.
        `top` is the most items to give for one cart or basket.
        """
        from sqlminer.results.acting.recommend import recommend

        return recommend(self._run, cart, baskets, top, options)

    def evaluate(self, source: object, **options: Any) -> Relation:
        """The rules, with each count and measure beside its value in another source: confidence, new_confidence.

        That source is read with the result's own reading and shaping options, but for those given here.
        """
        from sqlminer.results.acting.evaluate import evaluate

        return evaluate(self._run, source, options)

    def explain(
        self,
        antecedent: Items,
        consequent: Items,
        *,
        segment: Any = None,
        samples: int = 3,
        source: object = None,
        item_table: object = None,
    ) -> Explanation:
        """One rule, counted again from the source: its 2×2 table, sample baskets, and a SELECT that recounts it.

        For a rule that the result lacks, it says which threshold was missed. `segment` is a value, or a list with one
        for each segment column. `source` and `item_table` are as in `verify`.
        """
        from sqlminer.results.audit.explain import explain

        return explain(self._run, antecedent, consequent, segment, samples, source, item_table)

    def verify(self, *, source: object = None, item_table: object = None) -> Verification:
        """Count everything again from the source by textbook joins, and compare. The answer is true if all agrees.

        Give `source` or `item_table` if it has moved, or if the result was stored from data in memory.
        """
        from sqlminer.results.audit.verify import verify

        return verify(self._run, source, item_table)

    def report(self, path: str | os.PathLike[str], *, full_sql: bool = False) -> None:
        """Write one .html file, with findings, charts and a searchable table, that works offline.

        It holds no literal of a source SELECT, unless `full_sql` puts the whole script in.
        """
        write(self.view(), path, full_sql, endings=(".html",))

    def plot(self) -> Charts:
        """The report's charts, as Plotly figures by name. A notebook shows them all."""
        from sqlminer.results.output.report import plot

        return plot(self.view())

    def close(self) -> None:
        self._run.close()

    def __enter__(self) -> Result:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"{self.summary}\n\n{self._shown()!r}" if self._run.is_open else "<closed result>"

    def _repr_html_(self) -> str | None:
        from sqlminer.results.output.display import as_html

        return as_html(self._shown(), self.summary) if self._run.is_open else None

    def _shown(self) -> Relation:
        try:
            return self.view()
        except GuardError:
            return self.itemsets
