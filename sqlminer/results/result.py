"""What `mine` and `load` return."""

from __future__ import annotations

import os
from functools import cached_property
from types import TracebackType
from typing import TYPE_CHECKING

from sqlminer.errors import UsageError
from sqlminer.results.emptiness import why_no_rules
from sqlminer.results.export import write
from sqlminer.results.relation import Relation
from sqlminer.results.run import Run
from sqlminer.summary import Summary

if TYPE_CHECKING:
    from sqlminer.results.report import Charts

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

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write one .html file, with findings, charts and a searchable table, that works offline."""
        write(self.view(), path, endings=(".html",))

    def plot(self) -> Charts:
        """The report's charts, as Plotly figures by name. A notebook shows them all."""
        from sqlminer.results.report import plot

        return plot(self.view())

    def close(self) -> None:
        self._run.close()

    def __enter__(self) -> Result:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"{self.summary}\n\n{self.view()!r}" if self._run.is_open else "<closed result>"

    def _repr_html_(self) -> str | None:
        from sqlminer.results.display import as_html

        return as_html(self.view(), self.summary) if self._run.is_open else None
