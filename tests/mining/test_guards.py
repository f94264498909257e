"""Results too large to use are refused early, with their cause; anything smaller is not."""

import duckdb
import pytest
from helpers import baskets_of, itemsets_of

import sqlminer

HUGE = [[f"item{number}" for number in range(30)]] * 2


def mine_query(select, **options):
    return sqlminer.mine(select, basket="basket", item="item", memory_limit="1GB", **options)


def test_a_few_huge_baskets_are_named():
    with pytest.raises(sqlminer.GuardError, match=r"longest baskets are \d+ with 30 items.*`max_basket_size`"):
        sqlminer.mine(baskets_of("ab x98") + HUGE, min_count=2)
    result = sqlminer.mine(baskets_of("ab x98") + HUGE, min_count=2, max_basket_size=20)
    assert (len(result.itemsets), result.summary.baskets) == (3, 98)


def test_ties_that_would_pass_a_guard_stay_out_of_the_top():
    result = sqlminer.mine(baskets_of("ab x98") + HUGE, top_itemsets=1000)
    assert itemsets_of(result) == {("a",): 98, ("b",): 98, ("a", "b"): 98}
    assert result.summary.min_count == 3
    assert "too many itemsets tie" in str(result.summary)


def test_ties_whose_rules_would_pass_a_guard_stay_out_too():
    result = sqlminer.mine(baskets_of("xy x5; abcdefg x2"), top_itemsets=2, max_rules=100)
    assert (len(result.rules), result.summary.min_count) == (2, 3)


def test_a_flood_of_tied_rules_comes_only_when_asked_for():
    baskets = baskets_of("xy x5; abcdefghijkl x2")
    assert [row.items for row in sqlminer.mine(baskets).itemsets if row.length > 1] == [["x", "y"], ["a", "b"]]
    assert len(sqlminer.mine(baskets, top_itemsets=1000).itemsets) == 3 + 4095


def test_the_top_is_not_cut_short_to_fit_a_guard():
    with pytest.raises(sqlminer.GuardError, match="max_rules"):
        sqlminer.mine(baskets_of("ab x9; cd x8; ef x7; gh x6"), top_itemsets=4, max_rules=3)


@pytest.mark.parametrize(
    ("options", "itemsets", "rules"),
    [
        ({}, 63, 602),
        ({"max_length": 3}, 41, 150),
        ({"max_consequent": 1}, 63, 186),
        ({"max_length": 2, "itemset_kind": "closed"}, 41, 30),
    ],
)
def test_guards_are_exact(options, itemsets, rules):
    baskets = baskets_of("abcdef x2")
    assert len(sqlminer.mine(baskets, min_count=2, max_itemsets=itemsets, max_rules=rules, **options).rules) == rules
    with pytest.raises(sqlminer.GuardError, match="max_itemsets"):
        sqlminer.mine(baskets, min_count=2, max_itemsets=itemsets - 1, **options)
    with pytest.raises(sqlminer.GuardError, match="max_rules"):
        sqlminer.mine(baskets, min_count=2, max_rules=rules - 1, **options).rules.fetch()


def test_itemsets_can_be_read_where_there_are_too_many_rules():
    result = sqlminer.mine([range(17)] * 2, min_count=2)
    assert len(result.itemsets) == 2**17 - 1
    with pytest.raises(sqlminer.GuardError, match=r"`max_rules=50000000`.* has 17 items"):
        result.rules.fetch()


def test_a_guard_leaves_no_table_behind():
    connection = duckdb.connect()
    with pytest.raises(sqlminer.GuardError):
        sqlminer.mine(HUGE, db=connection, min_count=2)
    assert connection.sql("SHOW ALL TABLES").fetchall() == []


def test_an_exponential_result(data):
    with pytest.raises(sqlminer.GuardError, match=r"Level \d shows that at least"):
        sqlminer.mine(data / "marketbasket.csv.gz", min_count=4, memory_limit="1GB")


def test_one_basket_of_very_many_frequent_items():
    lines = """
        SELECT -1 AS basket, range AS item FROM range(5000)
        UNION ALL SELECT range, range FROM range(5000)
        UNION ALL SELECT 7, 8"""
    result = mine_query(lines, min_count=2, min_length=2)
    assert itemsets_of(result) == {(7, 8): 2}


def test_two_baskets_of_very_many_items_are_refused_before_their_pairs_are_listed():
    lines = "SELECT b.range AS basket, i.range AS item FROM range(2) AS b, range(20000) AS i WHERE i.range > b.range"
    with pytest.raises(sqlminer.GuardError, match="max_itemsets"):
        mine_query(lines, min_count=2)


def test_a_rare_item_with_very_many_partners():
    """The hub is in 4,000 baskets and each partner in more, so the hub is the parent of every pair."""
    lines = """
        SELECT range AS basket, unnest([-1, range // 2]) AS item FROM range(4000)
        UNION ALL SELECT 10000 + range, range FROM range(2000)"""
    weighted = f"SELECT *, CASE WHEN basket >= 10000 THEN 5000 ELSE 1 END AS times FROM ({lines})"
    result = mine_query(weighted, basket_count="times", min_count=2)
    assert [level.frequent for level in result.summary.levels] == [2001, 2000, 0]
