import json
import os
import re
import shutil
import subprocess

import duckdb
import pytest
import sqlglot
from brute_force import Answer
from databases import Warehouse
from helpers import NINE_BASKETS, random_baskets
from storing import BRIEF, LONG, PUBLIC, command, dashboard, loaded, store

import sqlminer
from sqlminer import DataError, UsageError
from sqlminer.backends import backends

QUESTION = {**LONG, "min_count": 2, "max_length": 3}
FLAGS = ["--basket", "basket", "--item", "item", "--min-count", 2, "--max-length", 3]


def run_script(engine, script):
    """Statement by statement, stopping at the first error as a bare client does. Returns the last one's rows."""
    try:
        return [engine.sql(statement) for statement in script.split(";\n\n")][-1]
    except Exception:
        if engine.name != "spark" and "BEGIN TRANSACTION" in script:
            engine.sql("ROLLBACK")
        raise


@pytest.mark.parametrize("dialect", backends())
def test_every_statement_parses_and_the_text_is_always_the_same(dialect):
    options = {"segment_by": "shop", "label": "name", "measures": "all", "consequent": "Jo's", "fail_if_empty": True}
    for into in (None, "analytics.aff"):
        script = sqlminer.compile("lines", dialect=dialect, into=into, **QUESTION, **options)
        assert script == sqlminer.compile("lines", dialect=dialect, into=into, **QUESTION, **options)
        # sqlglot does not know BigQuery's ASSERT, but reads the rest of it as a SELECT.
        statements = sqlglot.parse(script.replace("\nASSERT ", "\nSELECT "), dialect)
        assert len(statements) > 40
        assert not [each for each in statements if isinstance(each, sqlglot.exp.Command)]


def test_the_script_ends_with_the_rules_and_options_may_name_integer_items(quick_engine):
    baskets = [[ord(letter) for letter in basket] for basket in random_baskets(3, 60)]
    quick_engine.load_baskets("lines", baskets)
    script = sqlminer.compile("lines", dialect=quick_engine.name, **QUESTION, consequent=[97, 98], exclude=99)
    answer = Answer([set(basket) - {99} for basket in baskets], min_count=2, max_length=3, consequent=[97, 98])
    rules = {(tuple(row[0]), tuple(row[1])): row[2] for row in run_script(quick_engine, script)}
    assert rules == {rule: row["count"] for rule, row in answer.rules.items()} != {}
    with pytest.raises(Exception, match="consequent names 7, which is not the code of any item"):
        run_script(quick_engine, sqlminer.compile("lines", dialect=quick_engine.name, **QUESTION, consequent=7))


def test_a_storing_script_can_run_every_night(engine):
    script = sqlminer.compile("lines", dialect=engine.name, into="aff", **BRIEF, min_count=2)
    for baskets in (NINE_BASKETS[:4], NINE_BASKETS):
        engine.load_baskets("lines", baskets)
        run_script(engine, script)
        with loaded(engine) as result:
            found = {tuple(row.items): row.count for row in result.itemsets}
            assert found == Answer(baskets, min_count=2, max_length=2).itemsets
            assert f"A script mined {len(baskets)} baskets" in str(result.summary)
    assert {name for name in engine.objects() if "_stored_" not in name} == {"lines", *PUBLIC}
    assert engine.name == "spark" or loaded(engine).verify()


def test_a_script_never_replaces_what_sqlminer_did_not_make(engine):
    engine.load_baskets("lines", NINE_BASKETS)
    script = store(engine.db, replace=True, max_length=1, counting="joins").script
    sqlminer.drop("aff", db=engine.db)
    engine.sql("CREATE VIEW aff_itemsets AS SELECT 7 AS mine")
    with pytest.raises(Exception, match="cannot be resolved" if engine.name == "spark" else "aff is taken"):
        run_script(engine, script)
    assert engine.sql("SELECT * FROM aff_itemsets") == [(7,)]


def test_the_script_of_a_stored_run_makes_the_same_views_here_and_elsewhere(quick_engine):
    quick_engine.load_baskets("lines", NINE_BASKETS)
    script = store(quick_engine.db).script
    before = dashboard(quick_engine.sql), quick_engine.objects()
    run_script(quick_engine, script)
    assert (dashboard(quick_engine.sql), quick_engine.objects()) == before
    sqlminer.drop("aff", db=quick_engine.db)
    run_script(quick_engine, script)
    assert (dashboard(quick_engine.sql), quick_engine.objects()) == before


def test_a_script_keeps_the_earlier_result_without_replace_or_when_empty(quick_engine):
    quick_engine.load_baskets("lines", NINE_BASKETS)
    question = {**QUESTION, "min_count": 5, "into": "aff", "dialect": quick_engine.name}
    run_script(quick_engine, sqlminer.compile("lines", **question | {"min_count": 2}))
    before = dashboard(quick_engine.sql), quick_engine.objects()
    for options, message in [({}, "aff is taken"), ({"replace": True, "fail_if_empty": True}, "nothing was found")]:
        with pytest.raises(Exception, match=message):
            run_script(quick_engine, sqlminer.compile("lines", **question, **options))
        assert (dashboard(quick_engine.sql), quick_engine.objects()) == before
    run_script(quick_engine, sqlminer.compile("lines", **question, replace=True))
    assert quick_engine.sql("SELECT min_count FROM aff_segments") == [(5,)]
    assert sqlminer.drop_orphans(db=quick_engine.db)
    store(quick_engine.db, replace=True)
    assert dashboard(quick_engine.sql)[:4] == before[0][:4]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_length": None}, "`max_length`"),
        ({"min_count": None}, "`min_count`"),
        ({"max_rules": 5}, "`max_rules` cannot apply"),
        ({"db": "shop.duckdb"}, "`db` cannot apply"),
        ({"dialect": "postgresql"}, 'Did you mean "postgres"'),
        ({"dialect": "bigquery", "into": "aff"}, "needs its dataset"),
        ({"basket": None, "item": None}, "layout|basket"),
    ],
)
def test_what_it_would_have_to_guess_is_refused(options, message):
    with pytest.raises(UsageError, match=message):
        sqlminer.compile("lines", **QUESTION | options)


def test_the_command_prints_the_script():
    assert command("compile", "lines", "--dialect", "spark", *FLAGS).stdout == sqlminer.compile(
        "lines", dialect="spark", **QUESTION
    )


def test_dbt_files_replace_only_their_own(tmp_path):
    models = tmp_path / "models" / "aff"
    sqlminer.compile_dbt("lines", tmp_path, into="aff", **QUESTION)
    (models / "mine.sql").write_text("SELECT 7")
    written = sqlminer.compile_dbt("lines", tmp_path, into="aff", **QUESTION | {"max_length": 2})
    assert set(models.iterdir()) == {models / "mine.sql", *written}
    (models / "aff_rules.sql").write_text("SELECT 7")
    with pytest.raises(DataError, match="not written by sqlminer"):
        sqlminer.compile_dbt("lines", tmp_path, into="aff", **QUESTION)


def test_dbt_builds_the_models_and_runs_the_checks(tmp_path):
    dbt = os.environ.get("SQLMINER_DBT") or shutil.which("dbt")
    if not dbt:
        pytest.skip("dbt-duckdb is not installed: put dbt on the PATH, or its path in SQLMINER_DBT")
    baskets = [[*basket, "{{ braces }}"] for basket in NINE_BASKETS]
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        Warehouse("duckdb", connection).load_baskets("raw", baskets, times=[1] * 9)
    flags = [*FLAGS, "--exclude", "{{ braces }}", "--basket-count", "times", "--into", "aff", "--dbt", tmp_path]
    assert command("compile", "ref('lines')", *flags).exit_code == 0
    profile = {"aff": {"target": "dev", "outputs": {"dev": {"type": "duckdb", "path": "shop.duckdb"}}}}
    (tmp_path / "profiles.yml").write_text(json.dumps(profile))

    def build(lines):
        (tmp_path / "models" / "lines.sql").write_text(lines)
        arguments = [dbt, "build", "--profiles-dir", ".", "--no-send-anonymous-usage-stats", "--no-use-colors"]
        return subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)

    done = build("SELECT * FROM raw")
    assert done.returncode == 0, done.stdout
    done = build("SELECT basket, item, -1 AS times FROM raw")
    assert done.returncode == 1 and re.search(r"FAIL \d+ aff_check_1", done.stdout)
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        rules = connection.execute("SELECT antecedent, consequent, count FROM aff_rules").fetchall()
    expected = Answer(NINE_BASKETS, min_count=2, max_length=3).rules
    assert {(tuple(x), tuple(y)): count for x, y, count in rules} == {k: row["count"] for k, row in expected.items()}
