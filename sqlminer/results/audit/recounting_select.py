"""The statements that led from the source to a rule's counts, as the steps of one SELECT for an auditor to run."""

import os
import re
import tempfile

from sqlminer.lines import Lines
from sqlminer.sql import Script, Table
from sqlminer.sql.templates import split_comment


class _Steps:
    def __init__(self, script: Script) -> None:
        self.made = [
            (each.table.sql, each.select) for each in script.statements if each.kind == "create" and each.table
        ]
        self.work_table = re.compile(rf"(?:{re.escape(script.schema or '')}\.)?{script.prefix}_(\w+)")
        #: By name, each after those that it reads.
        self.selects: dict[str, str] = {}
        #: The name for each data frame that is read.
        self.frames: dict[str, str] = {}
        self._names: dict[int, str] = {}

    def spell(self, sql: str, before: int) -> str:
        """`sql` with a step in place of each work table, as that was after the first `before` were made."""
        return self.work_table.sub(lambda match: self._name(match, before), sql)

    def _name(self, match: re.Match[str], before: int) -> str:
        # The name of a table that was dropped may be used again.
        place = next((place for place in reversed(range(before)) if self.made[place][0] == match[0]), None)
        if place is None:
            return self.frames.setdefault(match[0], f"frame_{len(self.frames) + 1}")
        if place not in self._names:
            select = _indented(self.spell(split_comment(self.made[place][1])[1], place))
            name = f"step_{match[1]}"
            self._names[place] = f"{name}_again_{place}" if name in self.selects else name
            self.selects[self._names[place]] = select
        return self._names[place]


def select_on_source(script: Script, lines: Lines, sides: Table) -> tuple[str, list[str]]:
    """The SELECT, and notes on what it needs in order to run."""
    steps = _Steps(script)
    last = steps.spell(sides.sql, len(steps.made))
    sql = script.dialect.render(
        "audit/cells", lines=lines, segment_names=lines.segment_names, sides=last, steps=steps.selects
    )
    notes = [f"{name} in the SELECT is data in memory. Register it under that name." for name in steps.frames.values()]
    if os.path.join(tempfile.gettempdir(), "sqlminer_") in sql:
        notes.append("The SELECT reads a converted copy of the file, which is gone. Save the file as UTF-8 CSV.")
    return split_comment(sql)[1], notes


def _indented(sql: str) -> str:
    """All lines but the first, and never inside quotes."""
    return re.sub(r"""('[^']*'|"[^"]*"|--.*)|\n""", lambda match: match[1] or "\n    ", sql)
