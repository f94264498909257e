"""The saved script is for an auditor to read."""

import re
from importlib.metadata import version
from pathlib import Path

import duckdb
import pytest
import sqlglot
from helpers import baskets_of

import sqlminer

NINE = Path(__file__).parents[2] / "datasets" / "nine_baskets.csv"


def sections(script):
    parts = re.split(r"^-- ==== (.*?) =+$", script, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


@pytest.mark.parametrize("counting", ["auto", "joins"])
@pytest.mark.parametrize("options", [{}, {"min_count": 2}, {"top_itemsets": 3}, {"min_count": 2, "consequent": "I1"}])
def test_a_header_then_sections_then_the_result_and_no_probe(counting, options):
    result = sqlminer.mine(NINE, counting=counting, **options)
    header = result.script.partition("\n\n")[0]
    assert all(fact in header for fact in (version("sqlminer"), NINE.name, "min_confidence=0.1", *options))
    assert [title for title in sections(result.script) if "Level" in title][:2] == ["Level 1", "Level 2"]
    *statements, _ = (tree.sql("duckdb") for tree in sqlglot.parse(result.script, "duckdb"))
    assert [each for each in statements if not re.search(r"CREATE OR|DROP |ERROR\('sqlminer: ", each)] == []
    assert duckdb.connect().execute(result.script).fetchall() == list(map(tuple, result.rules))


@pytest.mark.parametrize("options", [{}, {"min_count": 2}, {"min_support": 0.2}])
def test_nine_baskets_by_joins_fit_in_250_lines(options):
    assert len(sqlminer.mine(NINE, counting="joins", **options).script.splitlines()) <= 250


def test_a_textbook_level_is_a_join_an_anti_join_that_prunes_and_a_group_by(duck):
    duck.load_baskets("lines", baskets_of("ab x2; ac x2; bcd x2; b x9; c x9; d x19; ad x2"))
    with sqlminer.mine("lines", db=duck.db, basket="basket", item="item", min_count=2, counting="joins") as result:
        script = result.script
    level = sections(script)["Level 3"]
    assert re.findall(r"_([a-z]+)_3 AS\n", level) == ["joined", "candidates", "sets"] and level.count(";") == 3
    assert ["NOT EXISTS" in each for each in level.split(";\n\n")[:3]] == [False, True, False]


def test_the_anti_join_leaves_fewer_candidates_than_the_join_made(duck):
    duck.load_baskets("lines", baskets_of("ab x2; ac x2; b x9; c x9"))
    with sqlminer.mine("lines", db=duck.db, basket="basket", item="item", min_count=2, counting="joins") as result:
        script = result.script
    duck.sql(script)
    prefix = re.search(r"sqlminer_[0-9a-f]{8}", script)[0]
    assert [len(duck.sql(f"FROM {prefix}_{step}_3")) for step in ("joined", "candidates")] == [1, 0]


def test_no_text_of_the_users_escapes_from_the_header(duck):
    duck.load_baskets("lines", baskets_of("ab x2"))
    source, item = "SELECT *\r\nFROM lines -- all", "\nDROP TABLE lines;\n"
    with sqlminer.mine(source, db=duck.db, basket="basket", item="item", exclude=[item, "\0"]) as result:
        assert all(line.startswith("--") for line in result.script.partition("\n\n")[0].splitlines())
    assert len(duck.sql(result.script)) == 2 and "lines" in duck.objects()
