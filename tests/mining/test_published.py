"""Numbers that others have published for the public data sets, or that other miners agree on."""

from collections import Counter

import pytest
from helpers import itemsets_of, rules_of

import sqlminer

ONLINE_RETAIL = {"basket": "InvoiceNo", "item": "StockCode", "where": "Quantity > 0"}


def test_groceries_as_arules_reports_it(data):
    result = sqlminer.mine(data / "groceries.csv", min_support=0.001, min_confidence=0.5, max_consequent=1)
    assert Counter(len(rule.antecedent) + 1 for rule in result.rules) == {2: 11, 3: 1461, 4: 3211, 5: 939, 6: 46}
    assert (
        len(sqlminer.mine(data / "groceries.csv", min_support=0.006, min_confidence=0.25, max_consequent=1).rules)
        == 463
    )


def test_marketbasket_as_the_mahout_tutorial_reports_it(data):
    result = sqlminer.mine(data / "marketbasket.csv.gz", min_count=30)
    itemsets, rules = itemsets_of(result), rules_of(result)
    conditioner = [
        ("Hair Conditioner",),
        ("Hair Conditioner", "White Bread"),
        ("Eggs", "Hair Conditioner", "White Bread"),
    ]
    assert [itemsets[items] for items in conditioner] == [80, 42, 30]
    for left, right, expected in [
        ("Hot Dogs", "Sweet Relish", [0.047, 0.508, 5.959, 1.859]),
        ("Tomatoes", "White Bread", [0.040, 0.611, 5.134, 2.265]),
    ]:
        rule = rules[(left,), (right,)]
        assert [round(value, 3) for value in (rule.support, rule.confidence, rule.lift, rule.conviction)] == expected


@pytest.mark.parametrize(
    ("file", "options", "itemsets", "rules"),
    [
        ("groceries.csv", {"min_count": 10}, 13_492, 5_829),
        ("groceries.csv", {"min_count": 10, "counting": "joins"}, 13_492, 5_829),
        ("retail.dat.gz", {"min_count": 89}, 7_589, 6_192),
        ("retail.dat.gz", {"min_count": 9}, 240_852, 2_822_025),
        ("t10i4d100k.dat.gz", {"min_count": 100}, 27_532, 333_757),
        ("online_retail.csv.gz", {"min_count": 130, **ONLINE_RETAIL, "where": None}, 7_538, 7_946),
        ("mushroom.dat.gz", {"min_count": 813}, 574_431, None),
        ("chess.dat.gz", {"min_count": 1918}, 254_944, None),
        ("chess.dat.gz", {"min_count": 2000, "itemset_kind": "closed"}, 68_967, None),
        ("connect.dat.gz", {"min_count": 60_802}, 27_127, None),
    ],
)
def test_classic_counts(data, file, options, itemsets, rules):
    with sqlminer.mine(data / file, min_confidence=0.5, **options) as result:
        assert len(result.itemsets) == itemsets
        assert rules is None or len(result.rules) == rules


def test_the_top_itemsets_of_a_rare_target(data):
    source = data / "online_retail.csv.gz"
    assert not any("21034" in row.items for row in sqlminer.mine(source, **ONLINE_RETAIL).itemsets.where("length > 1"))
    result = sqlminer.mine(source, containing="21034", **ONLINE_RETAIL)
    assert len(result.itemsets.where("length > 1")) >= 1000
    assert {"21034" in rule.antecedent + rule.consequent for rule in result.rules} == {True}


def test_tiny_segments_are_skipped_and_a_guard_names_the_country(data):
    options = {"segment_by": "Country", "min_support": 0.02, **ONLINE_RETAIL}
    result = sqlminer.mine(data / "online_retail.csv.gz", max_length=2, **options)
    status = {row.Country: row.status for row in result.segments}
    assert (status["Saudi Arabia"], status["France"]) == ("skipped", "mined")
    with pytest.raises(sqlminer.GuardError, match="In the segment Country="):
        sqlminer.mine(data / "online_retail.csv.gz", **options)
