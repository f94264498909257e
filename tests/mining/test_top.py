"""The search with no threshold ends soon, and no bundle crowds the ordinary rules out."""

import csv
import random
from collections import defaultdict
from pathlib import Path

import pandas
import pytest
from brute_force import Answer
from helpers import assert_matches, baskets_of, rules_of

import sqlminer
from sqlminer.api import mine_with
from sqlminer.options import Options

KIT = [f"kit{number:02}" for number in range(12)]


def attempts(source, **options):
    heard = []
    result = mine_with(source, Options(**options), heard.append)
    return result, sum(each.kind == "create" and each.table.name == "items" for each in heard)


@pytest.mark.parametrize("counting", ["auto", "joins"])
@pytest.mark.parametrize("options", [{"top_itemsets": 1}, {}, {"top_itemsets": 2, "min_length": 3}])
def test_baskets_that_repeat_their_items_take_a_few_attempts(options, counting):
    baskets = [[*"ab"] * 100] * 10 + [[*"cde"] * 300] * 2 + [[f"lone{number % 40}"] * 9 for number in range(3000)]
    result, count = attempts(baskets, counting=counting, **options)
    assert count <= 6
    assert_matches(result.itemsets, result.rules, Answer(baskets, **options or {"min_count": 2}))


@pytest.mark.parametrize("max_length", [2, None])
def test_countries_as_baskets(data, max_length):
    result, count = attempts(data / "online_retail.csv.gz", basket="Country", item="StockCode", max_length=max_length)
    assert count <= 3 and len(result.rules) >= 2000


@pytest.fixture(scope="module")
def orders():
    baskets = defaultdict(list)
    for line in csv.DictReader((Path(__file__).parents[2] / "datasets" / "grocery_lines.csv").read_text().splitlines()):
        baskets[line["order_id"]].append(line["product"])
    return list(baskets.values())


@pytest.mark.parametrize("kind", ["alone", "of ten", "of forty", "with other items", "also sold apart", "of products"])
def test_a_best_selling_bundle_is_named_once_beside_the_ordinary_rules(orders, kind):
    rng = random.Random(kind)
    products = sorted({item for basket in orders for item in basket} - {"nappies", "baby wipes", "gin", "tonic water"})
    kit = {"of ten": KIT[:10], "of forty": [f"kit{n:02}" for n in range(40)], "of products": products[:12]}.get(
        kind, KIT
    )
    baskets = orders + [kit + rng.sample(products, 2 * (kind == "with other items")) for _ in range(1500)]
    baskets += [[item] for item in kit for _ in range(rng.randint(20, 900)) if kind == "also sold apart"]
    result = sqlminer.mine(baskets)
    rules = rules_of(result)
    assert rules[("nappies",), ("baby wipes",)].count == 142 and (("tonic water",), ("gin",)) in rules
    assert [all(item in note for item in kit[:30]) for note in result.summary.notes if "bundle" in note] == [True]
    if kind in ("alone", "of ten", "of forty", "with other items"):
        assert sum({*x, *y} <= {*kit} for x, y in rules) == 2
    for (x, y), rule in rng.sample(sorted(rules.items()), 40):
        assert rule.count == sum({*x, *y} <= {*basket} for basket in baskets)
    assert result.verify()


def test_equal_attribute_columns():
    rng = random.Random(1)
    answers, pets = ([rng.choice(values) for _ in range(900)] for values in ("yn", ["cat", "dog", "fish"]))
    frame = pandas.DataFrame({f"q{number}": answers for number in range(20)} | {"pet": pets, "food": pets, "age": 7})
    result = sqlminer.mine(frame, layout="attributes")
    assert (("pet=cat",), ("food=cat",)) in rules_of(result)
    assert sum("come as a bundle" in note for note in result.summary.notes) == 2


def test_a_bundle_on_each_engine_and_in_the_audit(engine):
    engine.load_baskets("lines", baskets_of("abcdefgh x9; xy x5; x"))
    with sqlminer.mine("lines", db=engine.db, basket="basket", item="item") as result:
        assert {x + y for x, y in rules_of(result)} == {("a", "b"), ("b", "a"), ("x", "y"), ("y", "x")}
        assert "8 items come as a bundle in 9 baskets: a, b, c, d, e, f, g, h." in str(result.summary)
        explanation = result.explain("c", "d")
        assert explanation.agrees and "bundle" in explanation.tables[0].verdict


def test_a_target_keeps_its_pairs_with_the_rest_of_its_bundle():
    result = sqlminer.mine(baskets_of("abcdefghijkl x9; xy x5"), consequent="h")
    assert {x for x, _ in rules_of(result)} >= {(item,) for item in "abcdefgijkl"}


@pytest.mark.parametrize(
    ("baskets", "options", "reason", "remedy"),
    [
        ("ab x2; c x2", {"consequent": "c", "min_count": 1}, "no basket holds two items that meet `consequent`", None),
        ("a x2; c x2", {"min_count": 2}, "no basket holds two items. Check", None),
        ("ab x9; ac x3; c x9", {"containing": "c", "min_count": 5}, "try `min_count=3`.", {"min_count": 3}),
        ("ab x9; abc x2", {"min_length": 3, "min_count": 5}, "no 3 items share 5 baskets", {"min_count": 2}),
        (
            "ab; a x19; b x19",
            {"min_support": 0.5},
            "`min_count=1` in place of `min_support` and `min_confidence=0.05`",
            {"min_support": None, "min_count": 1, "min_confidence": 0.05},
        ),
        ("ab x2; a x38", {"antecedent": "a", "min_count": 2}, "the best confidence is 0.05", {"min_confidence": 0.05}),
    ],
)
def test_an_empty_result_gives_the_true_reason_and_a_remedy_that_works(baskets, options, reason, remedy):
    result = sqlminer.mine(baskets_of(baskets), **options)
    assert [reason in note for note in result.summary.notes if "no rules" in note] == [True]
    assert not remedy or len(sqlminer.mine(baskets_of(baskets), **options | remedy).rules)
