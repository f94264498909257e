from typing import Any

import click

from sqlminer.cli.flags import Command, option_flags
from sqlminer.cli.messages import progress
from sqlminer.options import Options


@click.command(cls=Command)
@click.argument("source", type=click.Path(readable=False, allow_dash=True))
@option_flags("Database", "Reading", "Shaping", "Limits")
def profile(source: str, **keywords: Any) -> None:
    """Look at a source before mining it.

    Shows its columns, basket sizes and commonest items, what each threshold would keep, and a command to run next.
    The layout need not be known.

    \b
    Examples:
      sqlminer profile export.csv
      sqlminer profile order_lines --db shop.duckdb --basket order_id --item sku
    """
    options = Options(**keywords)
    from sqlminer.api import profile_with

    with progress() as listener:
        found = profile_with(source, options, listener)
    click.echo(found)
