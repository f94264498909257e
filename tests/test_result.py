"""The lazy result, and what it leaves behind."""

import gc
import random
import re

import duckdb
import pytest
from helpers import NINE_BASKETS, baskets_of, random_baskets

import sqlminer
from sqlminer.api import mine_with
from sqlminer.options import Options


@pytest.fixture(scope="module")
def result():
    with sqlminer.mine(NINE_BASKETS, min_count=2) as result:
        yield result


def test_default_orders(result):
    itemsets, rules = list(result.itemsets), list(result.rules)
    assert itemsets == sorted(itemsets, key=lambda row: (-row.count, row.length, row.items))
    assert rules == sorted(rules, key=lambda row: (-row.leverage, -row.confidence, row.antecedent, row.consequent))


def test_steps_apply_in_the_order_they_are_written(result):
    rules = list(result.rules)
    assert list(result.rules.where("lift > 2").limit(3)) == [rule for rule in rules if rule.lift > 2][:3]
    assert list(result.rules.limit(3).where("lift > 2")) == [rule for rule in rules[:3] if rule.lift > 2]
    assert list(result.rules.limit(5).order_by("lift")) == sorted(rules[:5], key=lambda rule: rule.lift)
    assert list(result.rules.order_by("count DESC, lift")) == sorted(rules, key=lambda rule: (-rule.count, rule.lift))
    assert sorted(result.rules.unordered()) == sorted(rules)
    assert (len(result.rules), len(result.rules.limit(5)), len(result.rules.where("count > 99"))) == (len(rules), 5, 0)


def test_per_item(result):
    by_lift = result.rules.order_by("lift DESC")
    expected = [
        (item, rank, *rule)
        for item in ("I1", "I2", "I3", "I4", "I5")
        for rank, rule in enumerate([rule for rule in by_lift if item in rule.antecedent][:2], 1)
    ]
    assert list(by_lift.per_item(2)) == expected


def test_frames_hold_the_same_rows(result):
    rows = [row._asdict() for row in result.itemsets]
    assert result.itemsets.to_arrow().to_pylist() == rows
    assert result.itemsets.to_pandas().to_dict("records") == rows
    assert result.itemsets.to_polars().to_dicts() == rows


@pytest.mark.parametrize("condition", ["lift >", "1 = 1; DROP TABLE x", "true) OR (true"])
def test_a_filter_is_one_expression(result, condition):
    with pytest.raises(sqlminer.UsageError, match="`filter`"):
        result.rules.where(condition)


def test_an_unknown_column_is_named(result):
    with pytest.raises(sqlminer.DatabaseError, match="lfit"):
        result.rules.where("lfit > 1").fetch()


def test_a_rule_and_its_mirror_share_a_row():
    shown = repr(sqlminer.mine(baskets_of("ab x2; a x2; c"), min_count=2).rules)
    assert next(line.split()[:3] for line in shown.splitlines() if "⇄" in line) == ["b", "⇄", "a"]
    assert "1.00 / 0.5000" in shown
    assert "2 rules." in shown


def test_a_narrow_screen_drops_whole_columns_and_says_so(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    result = sqlminer.mine(baskets_of("ab x12345; c x54321"), measures="all")
    shown = repr(result.evaluate(baskets_of("ab x23456; c")))
    assert shown.splitlines()[2].split()[:5] == ["a", "→", "b", "12345", "23456"]
    assert re.search(r"No room for support, new_support, .*new_fisher_p\.", shown)


def test_a_notebook_shows_items_as_text():
    page = sqlminer.mine([["<b>tea</b>", "jam"]] * 2)._repr_html_()
    assert "&lt;b&gt;tea" in page
    assert "<b>" not in page


def test_row_order_and_threads_do_not_change_the_result():
    baskets = random_baskets(1, 300)
    shuffled = [random.Random(2).sample(basket, len(basket)) for basket in reversed(baskets)]
    options = {"min_count": 5, "measures": "all"}
    assert list(sqlminer.mine(baskets, threads=1, **options).rules) == list(
        sqlminer.mine(shuffled, threads=4, **options).rules
    )


def test_closing_drops_every_work_table():
    connection = duckdb.connect()
    with sqlminer.mine(NINE_BASKETS, db=connection, min_count=2) as result:
        for rule in result.rules:
            assert connection.sql(
                f"SELECT count(*) FROM ({result.rules.sql}) WHERE count = {rule.count}"
            ).fetchall() != [(0,)]
    assert connection.sql("SHOW ALL TABLES").fetchall() == []
    with pytest.raises(sqlminer.UsageError, match="closed"):
        result.rules.fetch()
    assert result.summary.baskets == 9


def test_a_relation_keeps_its_result_alive():
    rules = sqlminer.mine(NINE_BASKETS, min_count=2).rules
    gc.collect()
    assert len(rules) == 24


def test_settings_are_put_back():
    connection = duckdb.connect()
    connection.execute(
        "CREATE TABLE lines AS SELECT range // 20 AS basket, hash(range) % 2000 AS item FROM range(100000)"
    )
    before = connection.sql("SELECT name, value FROM duckdb_settings()").fetchall()
    seen, threshold = set(), "SELECT current_setting('perfect_ht_threshold')"
    options = Options(db=connection, basket="basket", item="item", min_count=20)
    mine_with("lines", options, lambda _: seen.update(connection.execute(threshold).fetchall()))
    assert len(seen) > 1
    assert connection.sql("SELECT name, value FROM duckdb_settings()").fetchall() == before


def test_settings_are_put_back_after_an_error(monkeypatch):
    monkeypatch.setattr("sqlminer.mining.gathering._MANY_BASKETS", 1)
    connection, threshold = duckdb.connect(), "SELECT current_setting('perfect_ht_threshold')"
    before = connection.sql(threshold).fetchall()

    def fail_once_changed(statement):
        if statement.kind == "create" and connection.sql(threshold).fetchall() != before:
            connection.execute("SELECT error('planted')")

    with pytest.raises(sqlminer.DatabaseError, match="planted"):
        mine_with(NINE_BASKETS, Options(db=connection), fail_once_changed)
    assert connection.sql(threshold).fetchall() == before


def test_statements_do_not_grow_with_the_number_of_segments():
    def statements(segments):
        lines = (
            f"SELECT b.range AS basket, i.range AS item, basket % {segments} AS store FROM range(4000) b, range(3) i"
        )
        return sqlminer.mine(lines, basket="basket", item="item", segment_by="store", min_count=2).script.count(";\n")

    assert statements(2) == statements(100)


def test_too_little_memory_is_explained_and_leaves_nothing():
    connection = duckdb.connect(config={"memory_limit": "20MB", "temp_directory": ""})
    lines = "SELECT range // 5 AS basket, hash(range) % 3000 AS item FROM range(4000000)"
    with pytest.raises(sqlminer.DatabaseError, match=r"ran out of memory.*`memory_limit`"):
        sqlminer.mine(lines, db=connection, basket="basket", item="item", min_count=2)
    assert connection.sql("SHOW ALL TABLES").fetchall() == []


def test_a_full_disk_is_explained_and_leaves_nothing(tmp_path):
    limits = {"memory_limit": "40MB", "temp_directory": str(tmp_path), "max_temp_directory_size": "2MB"}
    connection = duckdb.connect(config=limits)
    lines = "SELECT hash(range // 5) AS basket, hash(range) AS item FROM range(8000000)"
    with pytest.raises(sqlminer.DatabaseError, match="disk is full"):
        sqlminer.mine(lines, db=connection, basket="basket", item="item", min_count=2)
    assert connection.sql("SHOW ALL TABLES").fetchall() == []


def test_a_session_of_its_own_spends_no_statement_on_dropping_small_work_tables(duck):
    def dropped(db):
        tables = []
        options = Options(db=db, min_count=2)
        mine_with(NINE_BASKETS, options, lambda each: each.kind == "drop" and tables.append(each.table.name)).close()
        return tables

    assert "sets_2" not in dropped(None) and "sets_2" in dropped(duck.db) and not duck.objects()
