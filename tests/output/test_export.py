import csv
import io
import json
import math
import os
import subprocess
import sys
from subprocess import PIPE

import duckdb
import pyarrow.parquet
import pytest
from click.testing import CliRunner
from helpers import baskets_of

import sqlminer
from sqlminer.cli import commands
from sqlminer.errors import DatabaseError, UsageError
from sqlminer.output.export import stream

AWKWARD = ["=1+1", "a, b", 'say "hi"', " padded ", "{braces}", "two\nlines", "back\\slash", "Grüße", "'quoted"]
BASKETS = "tea,jam,bread\ntea,jam\nbread\n"


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def split(cell):
    return next(csv.reader([cell[1:-1]], skipinitialspace=True))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "baskets.csv").write_text(BASKETS)
    return tmp_path


def command(*arguments):
    return CliRunner().invoke(commands, ["mine", *arguments], catch_exceptions=False)


def test_every_format_holds_the_same_rows_in_order(engine, tmp_path):
    table = engine.load_baskets("lines", [AWKWARD, AWKWARD[:2], ["other"]])
    with sqlminer.mine(table, db=engine.db, basket="basket", item="item", min_count=1, max_length=2) as result:
        expected = result.rules.to_arrow().to_pylist()
        for ending in ("csv", "jsonl", "parquet"):
            result.rules.write(tmp_path / f"rules.{ending}")
    assert {item for row in expected for item in row["antecedent"]} == set(AWKWARD)
    assert any(row["conviction"] == math.inf for row in expected)

    assert pyarrow.parquet.read_table(tmp_path / "rules.parquet").to_pylist() == expected
    assert [
        {name: split(cell) if name in ("antecedent", "consequent") else float(cell) for name, cell in row.items()}
        for row in read_csv(tmp_path / "rules.csv")
    ] == expected
    assert list(map(json.loads, (tmp_path / "rules.jsonl").read_text("utf-8").splitlines())) == [
        {name: "Infinity" if value == math.inf else value for name, value in row.items()} for row in expected
    ]


def test_a_long_list_splits_back(duck, tmp_path):
    table = duck.load_baskets("lines", [AWKWARD])
    result = sqlminer.mine(table, db=duck.db, basket="basket", item="item", min_count=1)
    result.itemsets.where(f"length = {len(AWKWARD)}").write(tmp_path / "sets.csv")
    assert [split(row["items"]) for row in read_csv(tmp_path / "sets.csv")] == [sorted(AWKWARD)]


def test_no_text_in_a_csv_is_a_formula(duck, tmp_path):
    texts = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "'x", "-5", "plain"]
    table = duck.load("lines", [(n, text, text) for n, text in enumerate(texts)], ["basket", "item", "@shop"])
    options = {"segment_by": "@shop", "min_baskets": 1, "min_count": 1}
    sqlminer.mine(table, db=duck.db, basket="basket", item="item", **options).itemsets.write(tmp_path / "sets.csv")
    rows = read_csv(tmp_path / "sets.csv")
    assert {row["'@shop"] for row in rows} == {"'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "' =A1", "''x", "-5", "plain"}
    assert all(row["items"].startswith("{") for row in rows)


def test_an_empty_stream_keeps_its_header():
    file = io.BytesIO()
    stream(sqlminer.mine(baskets_of("a; b"), min_count=1).rules, "csv", file)
    assert file.getvalue().startswith(b"antecedent,consequent,count,")
    assert file.getvalue().count(b"\n") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("baskets.csv --output rules.txt", "Use .csv, .jsonl, .parquet, .xlsx, .html"),
        ("baskets.csv --output nowhere/rules.csv", "there is no folder"),
        ("baskets.csv --save-sql .", "it is a folder"),
        ("baskets.csv --output ./baskets.csv", "would overwrite the source"),
        ("baskets.csv --save-sql baskets.csv", "would overwrite the source"),
        ("baskets.csv --output soft.csv", "would overwrite the source"),
        ("baskets.csv --output hard.csv", "would overwrite the source"),
        ("soft.csv --output baskets.csv", "would overwrite the source"),
        ("**/b*.csv --output baskets.csv", "would overwrite the source"),
        ("*.csv --output rules.csv", "would be taken for the source"),
        ("FROM\t'baskets.csv' --output baskets.csv", "would overwrite the source"),
        ("lines.csv --item-table baskets.csv --output baskets.csv", "would overwrite the item table"),
        ("lines --db baskets.csv --save-sql baskets.csv", "would overwrite the database"),
        ("baskets.csv --output rules.csv --save-sql ./rules.csv", "its own file"),
    ],
)
def test_a_bad_path_is_refused_before_mining(folder, arguments, message):
    os.symlink("baskets.csv", "soft.csv")
    os.link("baskets.csv", "hard.csv")
    done = command(*arguments.split(" "))
    assert done.exit_code == 2
    assert done.stderr.startswith("Error: ")
    assert message in done.stderr
    assert {path.read_text() for path in folder.iterdir()} == {BASKETS}


def test_files_behind_a_connection_are_safe(folder):
    connection = duckdb.connect("shop.html")
    connection.execute("COPY (SELECT 1 AS basket, unnest(['a', 'b']) AS item) TO 'lines.parquet'")
    connection.execute("CREATE VIEW lines AS FROM 'lines.parquet'")
    for source in ("main.lines", connection.read_parquet("lines.parquet")):
        with sqlminer.mine(source, db=connection, basket="basket", item="item", min_count=1) as result:
            with pytest.raises(UsageError, match="overwrite the source"):
                result.rules.write("lines.parquet")
            with pytest.raises(UsageError, match="overwrite the database"):
                result.report("shop.html")


def test_the_source_of_an_evaluation_is_safe(folder):
    evaluated = sqlminer.mine([["tea", "jam"]], min_count=1).evaluate("baskets.csv")
    with pytest.raises(UsageError, match="overwrite the source"):
        evaluated.write("baskets.csv")


@pytest.mark.parametrize("name", ["rules.csv", "rules.xlsx", "rules.html"])
def test_a_failed_write_leaves_the_earlier_file(tmp_path, name):
    (tmp_path / name).write_text("earlier")
    rules = sqlminer.mine(baskets_of("ab"), min_count=1).rules
    with pytest.raises(DatabaseError):
        rules.order_by("CAST(antecedent[1] AS INTEGER)").write(tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "earlier"}


def test_a_replaced_file_keeps_its_link_and_its_privacy(folder):
    (folder / "private.sql").touch(0o600)
    os.symlink("private.sql", "latest.sql")
    assert command("baskets.csv", "--save-sql", "latest.sql").exit_code == 0
    assert "CREATE" in (folder / "private.sql").read_text()
    assert (folder / "private.sql").stat().st_mode & 0o777 == 0o600


def test_a_closed_pipe_is_quiet_and_pandas_is_not_needed(folder):
    (folder / "baskets.csv").write_text("a,b,c,d,e,f,g,h\na\n")
    program = "import sys; sys.modules['pandas'] = None; from sqlminer.__main__ import main; main()"
    arguments = "mine baskets.csv --layout baskets --min-count 1 --format jsonl"
    with subprocess.Popen([sys.executable, "-c", program, *arguments.split()], stdout=PIPE, stderr=PIPE) as process:
        assert "antecedent" in json.loads(process.stdout.readline())
        process.stdout.close()
        said = process.stderr.read().decode()
    assert "Error" not in said
    assert "pipe" not in said
