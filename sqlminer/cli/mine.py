from typing import Any

import click

from sqlminer.cli.flags import ALL_GROUPS, Command, option_flags
from sqlminer.cli.messages import progress, tell
from sqlminer.cli.output import Output, result_flags
from sqlminer.options import Options


@click.command(cls=Command)
@click.argument("source", type=click.Path(readable=False, allow_dash=True))
@option_flags(*ALL_GROUPS)
@result_flags
def mine(source: str, **keywords: Any) -> None:
    """Mine a file, a table or a SELECT, and print its rules.

    \b
    Examples:
      sqlminer mine baskets.csv
      sqlminer mine lines.csv --basket order_id --item sku --label name --min-support 0.01
      sqlminer mine baskets.csv --consequent coffee --order-by 'lift DESC' --output rules.xlsx
      sqlminer mine order_lines --db postgresql:///shop --basket order_id --item sku --into affinity
    """
    output = Output.take(keywords)
    options = Options(**keywords)
    output.check(source, options)
    from sqlminer.api import mine_with

    with progress() as listener:
        result = mine_with(source, options, listener)
    with result:
        tell(f"{result.summary}\n")
        if options.into:
            tell(f"Stored as {options.into}. Read it with any SQL client, or with the command show.\n")
        output.save_script(result)
        output.give(result.view(output.show))
