"""Talking to the user on stderr."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from sqlminer.errors import printable
from sqlminer.options import Options

if TYPE_CHECKING:
    from sqlminer.engines import Listener
    from sqlminer.sql import Statement

_FLAG_NAMES = {option.name for option in Options.declared()} | {
    *(
        "filter",
        "order_by",
        "limit",
        "per_item",
        "output",
        "format",
        "show",
        "dialect",
        "dbt",
        "source",
        "segment",
        "samples",
        "cart",
        "baskets",
    ),
    "top",
    "full_sql",
}


def tell(message: str) -> None:
    click.echo(printable(with_flags(message)), err=True)


def with_flags(message: str) -> str:
    """Respell `min_count` and `layout="long"` as --min-count and --layout long."""

    def respell(match: re.Match[str]) -> str:
        name, value = match.groups()
        flag = name.replace("_", "-")
        if name not in _FLAG_NAMES:
            return match[0]
        if value in (None, "True", "False"):
            return f"--{'no-' * (value == 'False')}{flag}"
        values = re.findall(r'"(.*?)"', value) if value.startswith("[") else [value.removeprefix('"').removesuffix('"')]
        return " ".join(f"--{flag} {shlex.quote(each)}" for each in values)

    return re.sub(r"`(\w+)(?:=([^`]*))?`", respell, message)


@contextmanager
def progress() -> Iterator[Listener | None]:
    """A bar that names the step in hand, if stderr is a terminal. How many levels will come is never known."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (BarColumn(bar_width=20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=None)

        def listen(statement: Statement) -> None:
            if statement.table and statement.kind != "drop":
                bar.update(
                    task, description=re.sub(r"(.*)_(\d+)$", r"level \2: \1", statement.table.name).replace("_", " ")
                )

        yield listen
