"""Snowflake and BigQuery, without the real services: scripts parse and keep to known rules, and run on fakesnow."""

import json
import os
import random
import re
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
import sqlglot
from brute_force import Answer
from made_up import linked_baskets
from sqlglot import exp
from sqlglot.optimizer.scope import traverse_scope

import sqlminer
from sqlminer.backends import find_dialect

LONG = {"basket": "basket", "item": "item", "min_count": 4, "max_length": 3}
BY_STORE = {"segment_by": "store", "basket_count": "times"}
QUESTIONS = {
    "everything": {**LONG, **BY_STORE, "measures": "all", "label": "name", "consequent": "a", "into": "shop.found"},
    "joins": {**LONG, "counting": "joins", "itemset_kind": "closed", "max_basket_size": 9, "exclude": "b"},
    "findings": {
        "basket": "basket",
        "item": "item",
        "min_count": 2,
        "max_length": 3,
        "across": "kind",
        "into": "shop.aff",
        "store": ["findings", "negative_pairs"],
        "max_p": 0.05,
        "drop_redundant": True,
        "containing": "a",
    },
    "lists": {"layout": "baskets", "columns": "items", "item_separator": ",", "min_support": 0.1, "max_length": 2},
    "attributes": {"layout": "attributes", "columns": ["age", "town"], "min_count": 2, "max_length": 2},
}
#: sqlglot parses any function. Look one up in the vendor's reference before adding it here.
COMMON = (
    "abs array_agg cast ceil chr coalesce collate count exp floor greatest least ln lower max md5 min min_by nullif "
    "power replace round row_number split sqrt sum trim rank dense_rank"
)
FUNCTIONS = {
    "snowflake": f"{COMMON} array_generate_range array_intersection array_max array_size bitand bitor_agg "
    "bitshiftleft bitshiftright booland_agg flatten hash listagg table",
    "bigquery": f"{COMMON} any_value array array_length bit_count bit_or div farm_fingerprint generate_array "
    "logical_and mod string_agg struct to_hex to_json_string unnest",
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("dialect", FUNCTIONS)
def test_scripts_parse_and_call_only_known_functions(dialect, question):
    script = sqlminer.compile("shop.lines", dialect=dialect, **QUESTIONS[question])
    trees = sqlglot.parse(without_assert(script), dialect)
    assert not [tree for tree in trees if isinstance(tree, exp.Command)]
    tokens = sqlglot.tokenize(script, dialect)
    called = {
        word.text.lower() for word, after in pairwise(tokens) if after.text == "(" and after.start == word.end + 1
    }
    assert {name for name in called if name.isidentifier()} <= set(FUNCTIONS[dialect].split())


def without_assert(script):
    """sqlglot does not know BigQuery's ASSERT, but can check the query inside it."""
    return re.sub(r"^ASSERT (.*?)^\) AS '.*?';$", r"SELECT \1);", script, flags=re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("question", QUESTIONS)
def test_bigquery_rules_that_duckdb_does_not_share(question):
    script = sqlminer.compile("shop.lines", dialect="bigquery", **QUESTIONS[question])
    assert not set(re.findall(r"^CREATE TEMPORARY TABLE (\S+)", script, re.M)) & set(
        re.findall(r"^DROP VIEW IF EXISTS (\S+);", script, re.M)
    )
    reserved = sqlglot.Dialect.get_or_raise("bigquery").generator_class.RESERVED_KEYWORDS
    for tree in sqlglot.parse(without_assert(script), "bigquery"):
        assert not {name.name.lower() for name in tree.find_all(exp.Identifier) if not name.quoted} & reserved
        assert not [cte for cte in tree.find_all(exp.CTE) if cte.alias_column_names]
        for scope in traverse_scope(tree):
            # A bare name means a table's whole row, even where a column has that name too.
            tables = {name for name, (node, _) in scope.selected_sources.items() if not isinstance(node, exp.Unnest)}
            assert not {column.name for column in scope.unqualified_columns} & tables


def on_fakesnow(script, queries):
    if "SQLMINER_FAKESNOW" not in os.environ:
        pytest.skip("set SQLMINER_FAKESNOW to the Python of an environment that has fakesnow")
    # fakesnow cannot apply these two to a stored array, so DuckDB's own take their place.
    as_list = r"""from_json(\{}, '["BIGINT"]')""".format
    script = re.sub(
        r"array_intersection\((.*?), (.*?)\)", f"array_to_json(list_intersect({as_list(1)}, {as_list(2)}))", script
    )
    script = re.sub(r"array_max\((.*?)\)", f"list_max({as_list(1)})", script)
    command = [os.environ["SQLMINER_FAKESNOW"], Path(__file__).with_name("on_fakesnow.py")]
    ran = subprocess.run(command, input=json.dumps([script, *queries]), capture_output=True, text=True)
    assert not ran.returncode, ran.stderr
    return json.loads(ran.stdout)


def test_snowflake_counts_every_bit():
    words = [0, 1022, 2**62, 2**63 - 1, 0x5555_5555_5555_5555]
    counts = ", ".join(find_dialect("snowflake").macro("bit_count", f"bitand({word}, {word})") for word in words)
    assert on_fakesnow("SELECT 1", [f"SELECT {counts}"]) == [[[str(word.bit_count()) for word in words]]]


def test_snowflake_keeps_a_columns_letter_case_in_items_and_makes_transient_work_tables():
    options = {"layout": "attributes", "columns": "item", "min_count": 1, "max_length": 1, "counting": "joins"}
    script = sqlminer.compile("shop.lines", dialect="snowflake", work_schema="shop", **options)
    assert set(re.findall(r"^CREATE .*?TABLE", script, re.MULTILINE)) == {"CREATE OR REPLACE TRANSIENT TABLE"}
    items = re.search(r"sqlminer_[0-9a-f]{8}_items", script)[0]
    assert on_fakesnow(create_lines([["p"]]) + script, [f"SELECT value FROM shop.{items}"]) == [[["item=p"]]]


def test_fakesnow_gives_the_findings():
    baskets, options = linked_baskets(1), {"min_count": 15, "max_length": 3}
    stored = {"into": "shop.aff", "store": ["findings", "negative_pairs"]}
    script = sqlminer.compile("shop.lines", dialect="snowflake", basket="basket", item="item", **options, **stored)
    # fakesnow has no catalog for the storing part, so the work views are read.
    prefix, result = re.search(r"sqlminer_[0-9a-f]{8}", script)[0], sqlminer.mine(baskets, **options)
    queries = [f"SELECT count, evidence FROM {prefix}_{view} ORDER BY evidence DESC" for view in stored["store"]]
    found = on_fakesnow(create_lines(baskets) + script.partition("-- ==== Storing")[0], queries)
    for rows, view in zip(found, stored["store"], strict=True):
        assert [(int(count), float(evidence)) for count, evidence in rows] == [
            (row.count, pytest.approx(row.evidence)) for row in result.view(view)
        ]


def create_lines(baskets):
    literal = find_dialect("snowflake").literal
    rows = ", ".join(
        f"({number}, {literal(item)})" for number, basket in enumerate(baskets) for item in basket or [None]
    )
    return f"CREATE TABLE shop.lines (basket INTEGER, item STRING);\nINSERT INTO shop.lines VALUES {rows};\n"


@pytest.mark.parametrize(
    "options", [{"measures": ["fisher_p_adjusted", "improvement"]}, {"counting": "joins"}], ids=["bitmaps", "joins"]
)
def test_fakesnow_finds_the_right_rules(options):
    # Many different baskets, so that a bitmap's words fill up.
    rng = random.Random(4)
    baskets = [[letter for letter in "abcdefghij" if rng.random() < 0.5] for _ in range(300)]
    options = {"min_support": 0.08, "max_length": 4, **options}
    script = sqlminer.compile("shop.lines", dialect="snowflake", basket="basket", item="item", label="item", **options)
    prefix = re.search(r"sqlminer_[0-9a-f]{8}", script)[0]
    measures = ["count", "lift", "conviction", *["fisher_p_adjusted", "improvement"] * ("measures" in options)]
    queries = [
        f"SELECT items_text, count FROM {prefix}_itemsets",
        f"SELECT antecedent_text, consequent_text, {', '.join(measures)} FROM {prefix}_rules",
    ]
    itemsets, rules = on_fakesnow(create_lines(baskets) + script, queries)
    answer = Answer(baskets, **options)
    assert sorted((tuple(items.split(", ")), int(count)) for items, count in itemsets) == sorted(
        answer.itemsets.items()
    )
    found = {
        (tuple(x.split(", ")), tuple(y.split(", "))): [value if value is None else float(value) for value in values]
        for x, y, *values in rules
    }
    assert found == {rule: pytest.approx([row[name] for name in measures]) for rule, row in answer.rules.items()}
