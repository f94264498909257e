"""Findings as users meet them: read later, stored, compiled, audited and on a terminal."""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import NINE_BASKETS
from made_up import linked_baskets
from storing import LONG, command, loaded, part, store

import sqlminer
from sqlminer import DataError, UsageError
from sqlminer.api import mine_with
from sqlminer.options import Options

BASKETS = linked_baskets(1)
QUESTION = {"min_count": 15, "max_length": 3}
BOTH = ["findings", "negative_pairs"]
ORDERS = [Path(__file__).parents[2] / "datasets" / "grocery_lines.csv", "--basket", "order_id", "--item", "product"]


def assert_same(result, expected):
    for view in BOTH:
        rows, others = result.view(view).to_arrow(), expected.view(view).to_arrow()
        assert len(others) > 0
        for name in others.column_names:
            values = others[name].to_pylist()
            assert rows[name].type == others[name].type, name
            assert rows[name].to_pylist() == (
                pytest.approx(values, rel=1e-6, abs=0) if name == "p_adjusted" else values
            ), name


@pytest.fixture(scope="module")
def reference():
    return sqlminer.mine(BASKETS, **QUESTION)


def test_stored_findings_need_no_source(engine, reference):
    engine.load_baskets("lines", BASKETS)
    store(engine.db, **QUESTION, store=BOTH)
    engine.sql("DROP TABLE lines")
    with loaded(engine) as result:
        assert_same(result, reference)
    assert engine.sql("SELECT antecedent_text FROM aff_findings ORDER BY evidence DESC LIMIT 1")[0][0] in ("a", "c")
    sqlminer.drop("aff", db=engine.db)
    assert not engine.objects()


def test_with_no_threshold_every_engine_finds_the_same(engine):
    engine.load_baskets("lines", BASKETS)
    with sqlminer.mine("lines", db=engine.db, **LONG, top_itemsets=3, max_length=2) as result:
        assert_same(result, sqlminer.mine(BASKETS, top_itemsets=3, max_length=2))
        assert result.explain("a", "b").tables[0].is_finding


def test_a_compiled_script_stores_them(quick_engine, reference):
    quick_engine.load_baskets("lines", BASKETS)
    script = sqlminer.compile("lines", dialect=quick_engine.name, **LONG, **QUESTION, into="aff", store=BOTH)
    quick_engine.run_script(script)
    with loaded(quick_engine) as result:
        assert_same(result, reference)
        assert result.verify()


def test_a_saved_script_gives_them_again(duck, reference):
    duck.load_baskets("lines", BASKETS)
    with sqlminer.mine("lines", db=duck.db, **LONG, **QUESTION, into="aff", store="findings") as result:
        script = result.script
    sqlminer.drop("aff", db=duck.db)
    duck.sql(script)
    assert duck.sql("SELECT count(*) FROM aff_findings") == [(len(reference.findings),)]


def test_the_script_saved_with_them_has_their_sql(duck, tmp_path):
    shown = command("mine", *ORDERS, "--show", "findings", "--format", "jsonl", "--save-sql", tmp_path / "run.sql")
    duck.sql(script := (tmp_path / "run.sql").read_text(encoding="utf-8"))
    view = re.search(r"sqlminer_\w{8}_findings", script)[0]
    assert len(duck.sql(f"FROM {view}")) == len(shown.stdout.splitlines()) > 0


def test_a_run_that_does_not_read_them_does_no_work_for_them():
    names = []
    mine_with(BASKETS, Options(**QUESTION), lambda statement: statement.table and names.append(statement.table.name))
    assert "sets" in names and not [name for name in names if "band" in name]


@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize(
    "change", ["DELETE FROM lines WHERE basket = 7", "UPDATE lines SET item = 'c' WHERE item = 'a' AND basket < 99"]
)
def test_unstored_findings_come_from_the_source_unless_it_has_changed(quick_engine, reference, is_stored, change):
    quick_engine.load_baskets("lines", BASKETS)
    options = {**LONG, **QUESTION, "db": quick_engine.db}
    if is_stored:
        store(quick_engine.db, **QUESTION)
    with (
        loaded(quick_engine) if is_stored else sqlminer.mine("lines", **options) as early,
        loaded(quick_engine) if is_stored else sqlminer.mine("lines", **options) as late,
    ):
        assert_same(early, reference)
        quick_engine.sql(change)
        assert_same(early, reference)
        with pytest.raises(DataError, match=r"has changed since it was mined.*store"):
            late.view("findings")


def test_sources_that_can_be_read_only_once(duck, reference):
    assert_same(sqlminer.mine(iter(BASKETS), **QUESTION), reference)
    duck.load_baskets("lines", BASKETS)
    assert len(sqlminer.mine("lines", db=duck.db, **LONG, where="random() < 0.95").findings)
    store(duck.db, source=duck.db.sql("FROM lines").to_arrow_table())
    with pytest.raises(UsageError, match=r"was in memory.*store"):
        loaded(duck).view("findings")


def test_a_later_run_without_them_takes_their_views_away(quick_engine):
    quick_engine.load_baskets("lines", BASKETS)
    store(quick_engine.db, **QUESTION, store=BOTH)
    store(quick_engine.db, **QUESTION, store="findings", replace=True)
    assert {"aff_findings", "aff_negative_pairs"} & quick_engine.objects() == {"aff_findings"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"store": "findings"}, "no effect without `into`"),
        ({"store": "rules", "into": "aff"}, "any of findings, negative_pairs"),
        ({"closed_per_item": 2}, "has no findings"),
        ({"across": "aisle"}, "a row of the list of baskets is a whole basket|needs a row for each item"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(UsageError, match=message):
        sqlminer.mine(NINE_BASKETS, **options).view("findings")


@pytest.mark.parametrize("view", BOTH)
def test_verify_and_explain_notice_a_wrong_expected_count(quick_engine, view):
    quick_engine.load_baskets("lines", BASKETS)
    store(quick_engine.db, min_count=None, store=BOTH)
    with loaded(quick_engine) as result:
        assert result.verify() and result.explain("a", "b").agrees
        quick_engine.sql(f"UPDATE {part(quick_engine, view)} SET expected_count = expected_count + 1")
        verification = result.verify()
        assert (verification.status, list(verification.differences)) == ("wrong", [view])
        assert result.explain("a", "b").agrees == (view != "findings")


def test_explain_adds_up_each_finding_band_by_band(reference):
    for row in reference.findings:
        explanation = reference.explain(row.antecedent, row.consequent)
        expectation = explanation.tables[0].expectation
        assert sum(band.count for band in expectation.bands) == row.count
        assert sum(band.expected_count for band in expectation.bands) == pytest.approx(row.expected_count)
        assert expectation.p_adjusted == pytest.approx(row.p_adjusted, rel=1e-6, abs=0)
        assert f"net_lift = {row.count} / {row.expected_count:.6g}" in str(explanation)
    assert "among the baskets with " in str(reference.explain(["e", "f"], "g"))


def on_a_terminal(*arguments, stdin=None):
    ours, theirs = pty.openpty()
    program = [sys.executable, "-m", "sqlminer", "mine", *map(str, arguments)]
    environment, shown = os.environ | {"COLUMNS": "160", "TERM": "dumb"}, b""
    with subprocess.Popen(program, stdin=stdin, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        with suppress(OSError):  # the other end has closed
            while text := os.read(ours, 4096):
                shown += text
    os.close(ours)
    assert process.returncode == 0, shown
    return shown.decode()


def test_a_terminal_gets_findings_first_and_a_pipe_gets_rules(tmp_path):
    shown = on_a_terminal(*ORDERS)
    assert "net_lift" in shown and "strongest of its theme" in shown and "for all rules, --show rules" in shown
    assert "carrier bag" not in shown
    assert "net_lift" not in command("mine", *ORDERS).stdout
    assert "net_lift" in on_a_terminal(*ORDERS, "--db", tmp_path / "shop.duckdb", "--into", "aff")
    with ORDERS[0].open() as file:
        assert "net_lift" in on_a_terminal("-", *ORDERS[1:], stdin=file)


@pytest.mark.parametrize(
    "flags", [["--min-count", 30], ["--order-by", "lift"], ["--format", "csv"], ["--show", "rules"]]
)
def test_whoever_asks_for_something_gets_rules(flags):
    shown = on_a_terminal(*ORDERS, *flags)
    assert "leverage" in shown and "net_lift" not in shown


def test_with_nothing_significant_a_terminal_says_so_and_gets_the_rules():
    shown = on_a_terminal(ORDERS[0].with_name("nine_baskets.csv"))
    assert "There are no findings" in shown and "leverage" in shown
