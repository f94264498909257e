"""PostgreSQL replaces a view only if its columns stay, and keeps rights with each object."""

from collections.abc import Sequence

from sqlminer.engines import Runner
from sqlminer.sql import Row, Table


def column_order(runner: Runner, old: Table, new: Table, segment_names: Sequence[str]) -> list[str] | None:
    """The columns with which `new` can replace `old`: none to name if they agree, and None if it cannot."""
    before, after = _columns(runner, old), _columns(runner, new)
    if after[: len(before)] == before:
        return []
    added = [column for column in after if column not in before]
    if any(column not in after for column in before) or any(column.name in segment_names for column in added):
        return None
    return [column.name for column in before + added]


def grants_on(runner: Runner, table: Table) -> list[Row]:
    return runner.fetch(runner.dialect.render("stored/grants", table=table))


def grant(runner: Runner, grants: list[Row], table: Table) -> None:
    columns = [column.name for column in _columns(runner, table)] if grants else []
    for right in grants:
        if right.column_name in (None, *columns):
            column = f" ({runner.dialect.quote(right.column_name)})" if right.column_name else ""
            passing_on = " WITH GRANT OPTION" * right.is_grantable
            runner.command(f"GRANT {right.privilege_type}{column} ON {table} TO {right.grantee}{passing_on}")


def _columns(runner: Runner, table: Table) -> list[Row]:
    return runner.fetch(runner.dialect.render("stored/columns", table=table))
