"""Shared by the tests of stored results and of the audit."""

from click.testing import CliRunner

import sqlminer
from sqlminer.api import mine_with
from sqlminer.cli import commands
from sqlminer.options import Options

LONG = {"basket": "basket", "item": "item"}
#: A short run, for tests that repeat it for each of its statements.
BRIEF = {**LONG, "max_length": 2, "counting": "joins"}
PUBLIC = {"aff_itemsets", "aff_rules", "aff_rule_items", "aff_segments", "aff_run"}


def store(db, listener=None, source="lines", **options):
    """Store the table `lines` as aff, and return the closed result."""
    options = Options(**{**LONG, "min_count": 2, "into": "aff", "db": db, **options})
    with mine_with(source, options, listener) as result:
        return result


def run_id(engine, name="aff"):
    return engine.sql(f"SELECT run_id FROM {name}_run")[0][0]


def part(engine, name):
    return f"{run_id(engine)}_stored_{name}"


def dashboard(sql):
    """What any SQL client reads from aff. `sql` runs a statement and returns its rows."""
    return [
        sorted(sql(select))
        for select in (
            "SELECT items_text, count FROM aff_itemsets",
            "SELECT rule_id, confidence FROM aff_rules",
            "SELECT rule_id, side, label FROM aff_rule_items",
            "SELECT baskets, min_count FROM aff_segments",
            "SELECT run_id FROM aff_run",
        )
    ]


def loaded(engine, name="aff", **keywords):
    return sqlminer.load(name, db=engine.db, **keywords)


def command(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
