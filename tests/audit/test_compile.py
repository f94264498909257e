import json
import os
import re
import shutil
import subprocess

import duckdb
import pytest
import sqlglot
from brute_force import Answer
from databases.duck import Duck
from helpers import NINE_BASKETS, random_baskets
from storing import BRIEF, LONG, PUBLIC, command, dashboard, loaded, store

import sqlminer
from sqlminer import DataError, UsageError
from sqlminer.backends import backends

QUESTION = {**LONG, "min_count": 2, "max_length": 3}
FLAGS = ["--basket", "basket", "--item", "item", "--min-count", 2, "--max-length", 3]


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
    rules = {(tuple(row[0]), tuple(row[1])): row[2] for row in quick_engine.run_script(script)}
    assert rules == {rule: row["count"] for rule, row in answer.rules.items()} != {}
    with pytest.raises(Exception, match="consequent names 7, which is not the code of any item"):
        quick_engine.run_script(sqlminer.compile("lines", dialect=quick_engine.name, **QUESTION, consequent=7))


def test_a_storing_script_can_run_every_night(engine):
    script = sqlminer.compile("lines", dialect=engine.name, into="aff", **BRIEF, min_count=2)
    for baskets in (NINE_BASKETS[:4], NINE_BASKETS):
        engine.load_baskets("lines", baskets)
        engine.run_script(script)
        with loaded(engine) as result:
            found = {tuple(row.items): row.count for row in result.itemsets}
            assert found == Answer(baskets, min_count=2, max_length=2).itemsets
            assert f"A script mined {len(baskets)} baskets" in str(result.summary)
    assert {name for name in engine.objects() if "_stored_" not in name} == {"lines", *PUBLIC}
    assert loaded(engine).verify()


def test_a_script_never_replaces_what_sqlminer_did_not_make(engine):
    engine.load_baskets("lines", NINE_BASKETS)
    script = sqlminer.compile("lines", dialect=engine.name, into="aff", replace=True, **BRIEF, min_count=2)
    engine.sql("CREATE VIEW aff_itemsets AS SELECT 7 AS mine")
    with pytest.raises(Exception, match="cannot be resolved" if engine.name == "spark" else "aff is taken"):
        engine.run_script(script)
    assert engine.sql("SELECT * FROM aff_itemsets") == [(7,)]


def test_a_script_that_failed_at_a_check_runs_again(engine):
    options = {**BRIEF, "min_count": 2, "basket_count": "times", "dialect": engine.name}
    engine.create_schema("work")
    for more in ({}, {"work_schema": "work", "into": "aff"}):
        script = sqlminer.compile("lines", **options, **more)
        engine.load_baskets("lines", NINE_BASKETS, times=[-1] * 9)
        with pytest.raises(Exception, match="sqlminer: basket_count varies"):
            engine.run_script(script)
        engine.load_baskets("lines", NINE_BASKETS, times=[1] * 9)
        for _ in range(2):
            assert len(engine.run_script(script)) == 12


@pytest.mark.parametrize("column", ["Product (SKU)", "item-- x", "item.c", 'say "b"', "item; DROP TABLE lines"])
def test_any_text_names_a_column(quick_engine, column):
    quick_engine.load("lines", [(1, "x", "tea"), (1, "y", "jam")], ["basket", "item", column])
    script = sqlminer.compile(
        "lines", dialect=quick_engine.name, basket="basket", item=column, min_count=1, max_length=2
    )
    assert [row[:2] for row in quick_engine.run_script(script)] == [(["jam"], ["tea"]), (["tea"], ["jam"])]
    with pytest.raises(UsageError, match="not a table name"):
        sqlminer.compile("lines-- x", **QUESTION)


@pytest.mark.parametrize("rows", [[("k", "a"), ("k", "b"), ("l", "A"), ("l", "b")], [("k", "a"), ("K", "b")]])
@pytest.mark.parametrize("quick_engine", ["duck", "postgres"], indirect=True)
def test_a_collation_that_merges_values_fails_a_check(quick_engine, rows):
    if quick_engine.name == "postgres":
        quick_engine.sql("CREATE COLLATION nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false)")
    quick_engine.sql("CREATE TABLE lines (basket TEXT COLLATE nocase, item TEXT COLLATE nocase)")
    quick_engine.sql(f"INSERT INTO lines VALUES {', '.join(map(repr, rows))}")
    with pytest.raises(Exception, match="sqlminer: a column's collation"):
        quick_engine.run_script(sqlminer.compile("lines", dialect=quick_engine.name, **QUESTION))


def test_a_collation_that_only_sorts_changes_nothing(postgres):
    postgres.load_baskets("lines", [["a", "B", "c"]] * 2)
    postgres.run_script(sqlminer.compile("lines", dialect="postgres", into="aff", **QUESTION))
    with loaded(postgres) as result:
        assert result.verify() and result.itemsets.where("length = 3").fetch()[0].items == ["B", "a", "c"]


def test_a_script_keeps_the_earlier_result_without_replace_or_when_empty(quick_engine):
    quick_engine.load_baskets("lines", NINE_BASKETS)
    question = {**QUESTION, "min_count": 5, "into": "aff", "dialect": quick_engine.name}
    quick_engine.run_script(sqlminer.compile("lines", **question | {"min_count": 2}))
    before = dashboard(quick_engine.sql), quick_engine.objects()
    # With no transactions, a failed script leaves tables, and they are no orphans for two days.
    is_tidy = backends()[quick_engine.name].dialect.has_transactions
    for options, message in [({}, "aff is taken"), ({"replace": True, "fail_if_empty": True}, "nothing was found")]:
        with pytest.raises(Exception, match=message):
            quick_engine.run_script(sqlminer.compile("lines", **question, **options))
        assert (dashboard(quick_engine.sql), quick_engine.objects() == before[1]) == (before[0], is_tidy)
    quick_engine.run_script(sqlminer.compile("lines", **question, replace=True))
    assert quick_engine.sql("SELECT min_count FROM aff_segments") == [(5,)]
    assert bool(sqlminer.drop_orphans(db=quick_engine.db)) == is_tidy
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


@pytest.mark.parametrize(
    ("flag", "message"), [("--extract", "cannot apply to compile"), ("--max-lenght", "Did you mean.*--max-length")]
)
def test_a_flag_of_mine_is_not_taken_for_a_misspelling(flag, message):
    refused = command("compile", "lines", flag, *FLAGS)
    assert refused.exit_code == 2 and re.search(message, refused.stderr)


def test_dbt_files_replace_only_their_own(tmp_path):
    models = tmp_path / "models" / "aff"
    sqlminer.compile_dbt("lines", tmp_path, into="aff", **QUESTION)
    (models / "mine.sql").write_text("SELECT 7")
    written = sqlminer.compile_dbt("lines", tmp_path, into="aff", **QUESTION | {"max_length": 2})
    assert set(models.iterdir()) == {models / "mine.sql", *(path for path in written if path.parent == models)}
    (models / "aff_rules.sql").write_text("SELECT 7")
    with pytest.raises(DataError, match="not written by sqlminer"):
        sqlminer.compile_dbt("lines", tmp_path, into="aff", **QUESTION)


def test_dbt_builds_the_models_and_runs_the_checks(tmp_path):
    dbt = os.environ.get("SQLMINER_DBT") or shutil.which("dbt")
    if not dbt:
        pytest.skip("dbt-duckdb is not installed: put dbt on the PATH, or its path in SQLMINER_DBT")
    baskets = [[*basket, "{{ braces }}"] for basket in NINE_BASKETS]
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        Duck(connection).load_baskets("raw", baskets, times=[1] * 9)
    (tmp_path / "dbt_project.yml").write_text("name: aff\nprofile: aff\nmodel-paths: [transform]\ntest-paths: [checks]")
    flags = [*FLAGS, "--exclude", "{{ braces }}", "--basket-count", "times", "--into", "aff", "--dbt", tmp_path]
    assert command("compile", "ref('lines')", *flags).exit_code == 0
    profile = {"aff": {"target": "dev", "outputs": {"dev": {"type": "duckdb", "path": "shop.duckdb"}}}}
    (tmp_path / "profiles.yml").write_text(json.dumps(profile))

    def build(lines):
        (tmp_path / "transform" / "lines.sql").write_text(lines)
        arguments = [dbt, "build", "--profiles-dir", ".", "--no-send-anonymous-usage-stats", "--no-use-colors"]
        return subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)

    done = build("SELECT * FROM raw")
    assert done.returncode == 0, done.stdout
    done = build("SELECT basket, item, -1 AS times FROM raw")
    assert done.returncode == 1 and re.search(r"FAIL \d+ aff_check_", done.stdout)
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        rules = connection.execute("SELECT antecedent, consequent, count FROM aff_rules").fetchall()
    expected = Answer(NINE_BASKETS, min_count=2, max_length=3).rules
    assert {(tuple(x), tuple(y)): count for x, y, count in rules} == {k: row["count"] for k, row in expected.items()}
