"""Worked examples, and small inputs that other miners get wrong."""

import math

import duckdb
import pytest
from helpers import NINE_BASKETS, baskets_of, itemsets_of, rules_of

import sqlminer


def mine(text, **options):
    return sqlminer.mine(baskets_of(text), **options)


def itemsets(text, **options):
    return {"".join(items): count for items, count in itemsets_of(mine(text, **options)).items()}


def rules(text, **options):
    found = rules_of(mine(text, **{"min_count": 1, **options}))
    return {f"{''.join(left)}>{''.join(right)}": row for (left, right), row in found.items()}


@pytest.mark.parametrize("counting", ["auto", "joins"])
def test_nine_baskets(counting):
    result = sqlminer.mine(NINE_BASKETS, min_count=2, min_confidence=0.6, counting=counting)
    levels = [(level.candidates, level.pruned, level.frequent) for level in result.summary.levels]
    assert [frequent for _, _, frequent in levels] == [5, 6, 2]
    assert levels[2][0] - levels[2][1] == 2, "only the two frequent triples survive pruning"
    assert [row.items for row in result.itemsets.where("length = 3")] == [["I1", "I2", "I3"], ["I1", "I2", "I5"]]
    assert {rule: row.confidence for rule, row in rules_of(result).items() if len(rule[0] + rule[1]) == 3} == {
        (("I1", "I5"), ("I2",)): 1,
        (("I2", "I5"), ("I1",)): 1,
        (("I5",), ("I1", "I2")): 1,
    }


def test_support_on_the_boundary():
    assert itemsets("ab x7; c x93", min_support=0.07) == {"a": 7, "b": 7, "ab": 7, "c": 93}
    assert itemsets("a x5; b", min_support=5 / 6) == {"a": 5}


@pytest.mark.parametrize("total", [3, 49, 100, 997])
def test_support_becomes_the_least_count_that_reaches_it(total):
    connection = duckdb.connect()
    connection.execute(f"CREATE TABLE lines AS SELECT range AS basket, 1 AS item FROM range({total})")
    for count in {1, total * 7 // 100 or 1, total // 3, total - 1}:
        for support in (math.nextafter(count / total, 0), count / total, math.nextafter(count / total, 1)):
            with sqlminer.mine(
                "lines", db=connection, basket="basket", item="item", min_support=support, max_length=1
            ) as result:
                assert result.summary.min_count == count + (support > count / total)


def test_the_stricter_threshold_holds():
    assert itemsets("a x3; b x2; c", min_support=0.3, min_count=3) == {"a": 3}
    assert itemsets("a x3; b x2; c", min_support=0.5, min_count=1) == {"a": 3}


def test_confidence_on_the_boundary():
    assert "a>b" in rules("ab x3; a; c", min_confidence=0.75)


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("a; b; c", {"min_count": 1}, "no basket holds two items"),
        ("ab; a; b", {"min_count": 2}, "no two items share 2 baskets"),
        ("ab; a; b", {"min_count": 9}, "commonest item is on 2 lines"),
        ("ab; a; b", {"min_count": 1, "min_confidence": 0.9}, "best confidence is 0.5"),
        ("ab; a; b", {"min_count": 1, "min_lift": 9}, "`min_lift`"),
    ],
)
def test_an_empty_result_keeps_its_columns_and_says_why(text, options, reason):
    result = mine(text, **options)
    assert result.rules.to_arrow().num_rows == 0
    assert result.rules.to_arrow().column_names == mine("ab", min_count=1).rules.columns
    assert reason in " ".join(result.summary.notes)


def test_repeated_lines_count_once():
    assert itemsets("aabbb", min_count=1) == {"a": 1, "b": 1, "ab": 1}


def test_repeated_lines_do_not_make_an_item_frequent():
    assert itemsets("aaab; b", min_count=2) == {"b": 2}


def test_n_is_fixed_before_pruning():
    rule = rules("ab x2; a x2; c x4", min_count=2)["a>b"]
    assert (rule.support, rule.confidence, rule.lift) == (0.25, 0.5, 2)


def test_n_is_not_changed_by_a_target():
    rule = rules("ab x2; a; c x3", consequent="b")["a>b"]
    assert (rule.confidence, rule.lift) == (2 / 3, 2)


def test_null_in_a_key():
    rows = "SELECT * FROM (VALUES ('S1', 1, 'a'), ('S2', 1, 'b'), (NULL, 1, 'c')) AS t(store, receipt, item)"
    result = sqlminer.mine(rows, basket=["store", "receipt"], item="item", min_count=1)
    assert itemsets_of(result) == {("a",): 1, ("b",): 1}
    assert (result.summary.baskets, sum(result.summary.rows_left_out.values())) == (2, 1)


def test_several_consequents():
    assert len(rules("abc x2", min_confidence=1)) == 12
    assert len(rules("abc x2", min_confidence=1, max_consequent=1)) == 9


def test_conviction_edges():
    assert rules("ab x2; c x2")["a>b"].conviction == math.inf
    assert rules("ab; b")["a>b"].conviction is None


def test_maximal_sets_leave_the_rules_alone():
    assert itemsets("xy; xz; z x2", min_count=1, itemset_kind="maximal") == {"xy": 1, "xz": 1}
    found = rules("ab x2; a", itemset_kind="maximal")
    assert {rule: row.confidence for rule, row in found.items()} == {"a>b": 2 / 3, "b>a": 1}


@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_kinds_are_judged_past_the_length_limit(kind):
    assert itemsets("abc x2; de x2", min_count=2, max_length=2, itemset_kind=kind) == {"de": 2}


def test_redundancy_with_a_tie():
    found = rules("abc x2; ac; b", drop_redundant=True)
    assert "a>c" in found
    assert "ab>c" not in found


def test_redundancy_two_steps_down():
    text = "abct; abc; ab; ac; bc; at x4"
    assert rules(text, measures="improvement")["abc>t"].improvement == 1 / 2 - 5 / 8
    assert "abc>t" not in rules(text, drop_redundant=True)


def test_a_target():
    found = rules("abt x2; ab", consequent="t")
    assert {rule: row.confidence for rule, row in found.items()} == dict.fromkeys(["a>t", "b>t", "ab>t"], 2 / 3)


def test_an_unknown_target_gets_a_suggestion():
    with pytest.raises(sqlminer.DataError, match=r'no item "cofee". Did you mean "coffee"'):
        sqlminer.mine([["coffee", "cake"]], consequent="cofee")


def test_statistics():
    rule = rules("et x3; e; t; [] x3", measures="all")["e>t"]
    assert (rule.lift, rule.relative_risk, rule.odds_ratio) == (1.5, 3, 9)
    assert rule.fisher_p == pytest.approx(17 / 70)


def test_without_a_threshold_the_top_is_found_down_to_a_count_of_two():
    result = mine("ab x3; cd x2; ef")
    assert {items for items in itemsets_of(result) if len(items) > 1} == {("a", "b"), ("c", "d")}
    assert result.summary.min_count == 2
    assert "chose the count 2" in str(result.summary)


def test_top_itemsets_bring_their_ties():
    assert itemsets("ab x5; cd x3; ef x3; gh x2", top_itemsets=2, min_length=2) == {"ab": 5, "cd": 3, "ef": 3}


def test_items_keep_their_type_and_arrays_are_sorted():
    result = sqlminer.mine([[10, 9, 100]] * 2, min_count=2, min_length=3)
    assert [row.items for row in result.itemsets] == [[9, 10, 100]]


def test_skipped_segments_still_show_in_the_summary():
    result = sqlminer.mine(
        "SELECT 1 AS basket, 'a' AS item, 'x' AS store", basket="basket", item="item", segment_by="store"
    )
    assert (result.summary.items, len(result.itemsets)) == (1, 0)
    assert "every segment was skipped" in str(result.summary)


def test_the_summary_points_out_thin_rules():
    assert "may be chance" in str(mine("ab x2; c", min_count=2).summary)
    assert "may be chance" not in str(mine("ab x20; c", min_count=2).summary)
