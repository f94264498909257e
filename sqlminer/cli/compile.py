from pathlib import Path
from typing import Any

import click

from sqlminer.cli.flags import ALL_GROUPS, Command, option_flags
from sqlminer.cli.messages import tell
from sqlminer.options import DEFAULT_DIALECT, NOT_COMPILED


@click.command(cls=Command)
@click.argument("source")
@click.option(
    "--dialect",
    default=DEFAULT_DIALECT,
    metavar="NAME",
    help="duckdb, postgres, spark, snowflake or bigquery. Default: duckdb.",
)
@click.option(
    "--dbt", metavar="DIR", type=click.Path(path_type=Path), help="Write models into this dbt project instead."
)
@option_flags(*ALL_GROUPS, without=NOT_COMPILED)
def compile(source: str, dialect: str, dbt: Path | None, **keywords: Any) -> None:
    """Print the SQL of a whole run, without connecting.

    It infers nothing, so it needs the columns, a threshold and --max-length.

    \b
    Examples:
      sqlminer compile order_lines --dialect snowflake --basket order_id --item sku --min-count 50 --max-length 4
      sqlminer compile "ref('lines')" --basket id --item sku --min-count 50 --max-length 3 --into affinity --dbt .
    """
    from sqlminer import api

    if dbt:
        files = api.compile_dbt(source, dbt, dialect=dialect, **keywords)
        tell(f"Wrote {len(files)} models and tests under {dbt}. Build them with: dbt build")
    else:
        click.echo(api.compile(source, dialect=dialect, **keywords), nl=False)
