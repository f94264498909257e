"""Each number of a finding or a negative pair, against the definitions."""

import math
import random
from collections import Counter
from itertools import combinations

import pytest
from brute_force import Answer, Chance, fisher
from helpers import force_plan
from made_up import linked_baskets
from scipy import stats
from storing import LONG

import sqlminer
from sqlminer.findings import pairs

GROUPS = {"a": "x", "b": "y", "c": "x", "d": "x", "e": "y", "f": "z", "g": "z"}


def expected_findings(baskets, level=0.01, is_allowed=lambda left, right: True, **options):
    """By exact tails: each rule with its expected count and its adjusted p."""
    answer, found = Answer([], **options), {}
    answer.items, chance = {item for basket in baskets for item in basket}, Chance(baskets)
    counts = Counter(items for basket in baskets for size in (1, 2, 3) for items in combinations(basket, size))
    for items in (items for items, count in counts.items() if len(items) > 1 and count >= options["min_count"]):
        rules = [rule for rule in answer._splits(items) if len(rule[1]) == 1 and answer._is_asked_for(items)]
        rules = sorted((rule for rule in rules if is_allowed(*rule)), key=lambda rule: (counts[rule[0]], rule[0]))
        for left, right in rules[: 1 if len(items) == 2 else None]:
            expected, most = chance.expected(left, right), chance.expected(left, right, at_most=True)
            p = stats.poisson.sf(counts[items] - 1, 1.1 * most) * answer.correction(len(items), most_on_right=1)
            if p <= level:
                found[left, right] = (counts[items], expected, p)
    return found


def assert_right(findings, expected):
    rows = {(tuple(row.antecedent), tuple(row.consequent)): row for row in findings}
    # The tail is bounded from above, so a rule right at the level may go.
    assert {rule for rule, (*_, p) in expected.items() if p < 0.009} <= rows.keys() <= expected.keys() and rows
    for rule, row in rows.items():
        count, mean, p = expected[rule]
        evidence = count * math.log(count / mean) - (count - mean)
        assert (row.count, row.expected_count, row.net_lift) == pytest.approx((count, mean, count / mean), rel=1e-9)
        assert row.evidence == pytest.approx(evidence, abs=1e-6) and p <= row.p_adjusted <= 1.05 * p


@pytest.mark.parametrize("path", ["dense", "sparse", "split", "joins"])
def test_every_way_of_counting(quick_engine, monkeypatch, path):
    force_plan(monkeypatch, path)
    baskets, options = linked_baskets(path), {"min_count": 15, "max_length": 3}
    quick_engine.load_baskets("lines", baskets)
    with sqlminer.mine(
        "lines", db=quick_engine.db, **LONG, **options, counting="joins" if path == "joins" else None
    ) as result:
        assert_right(result.findings, expected := expected_findings(baskets, **options))
        assert {(("a",), ("b",)), (("e", "f"), ("g",))} <= expected.keys()
        [pair] = [row for row in result.negative_pairs if row.items == ["h", "i"]]
    mean = Chance(baskets).expected("h", "i")
    assert (pair.count, pair.expected_count, pair.net_lift, pair.evidence) == pytest.approx((0, mean, 0, mean))
    assert pair.p_adjusted == pytest.approx(
        stats.poisson.cdf(0, 0.8 * Chance(baskets).at_least("h", "i")) * 18**2, rel=1e-6, abs=0
    )
    assert quick_engine.objects() == {"lines"}


@pytest.mark.parametrize(
    "options",
    [
        {"consequent": ["a", "g"]},
        {"antecedent": ["b", "e", "f"]},
        {"antecedent": ["a", "e", "f"], "consequent": ["b", "g", "e"]},
        {"containing": ["d", "f"]},
        {"min_length": 3},
        {"max_antecedent": 1},
        {"min_confidence": 1, "max_consequent": 2, "itemset_kind": "maximal"},
    ],
    ids=str,
)
def test_options_narrow_the_findings(options):
    baskets, options = linked_baskets(1), {"min_count": 15, "max_length": 3, **options}
    assert_right(sqlminer.mine(baskets, **options).findings, expected_findings(baskets, **options))


def test_max_p_and_min_lift_apply():
    baskets = linked_baskets(1)
    every = sqlminer.mine(baskets, min_count=15).findings
    for options, condition in [({"max_p": 1e-25}, "p_adjusted <= 1e-25"), ({"min_lift": 3}, "lift >= 3")]:
        kept = [row[:-1] for row in sqlminer.mine(baskets, min_count=15, **options).findings]
        assert kept == [row[:-1] for row in every.where(condition)] and 0 < len(kept) < len(every)


@pytest.mark.parametrize("options", [{}, {"consequent": "d"}, {"min_count": 30}])
def test_with_no_threshold_pairs_rarer_than_the_top_are_looked_at(monkeypatch, options):
    monkeypatch.setattr(pairs, "MOST_ITEMS", 5)
    monkeypatch.setattr(pairs, "MOST_PAIRS", 60)
    baskets = linked_baskets(2)
    result = sqlminer.mine(baskets, top_itemsets=1, max_length=2, **options)
    assert_right(result.findings, expected_findings(baskets, **{"min_count": 2, "max_length": 2, **options}))
    assert ["c"] in [row.antecedent for row in result.findings]


def test_weights_repeats_and_segments(duck):
    parts = {"north": linked_baskets(3), None: linked_baskets(4), "tiny": [["a", "b"]] * 9}
    counted = [(store, *each) for store, part in parts.items() for each in Counter(map(tuple, part)).items()]
    stores, baskets, times = zip(*counted, strict=True)
    duck.load_baskets("lines", [basket + basket[:1] for basket in baskets], store=stores, times=times)
    options = {"min_count": 15, "max_length": 3}
    findings = sqlminer.mine("lines", db=duck.db, **LONG, **options, segment_by="store", basket_count="times").findings
    assert {row.store for row in findings.where("theme = 1")} == {"north", None}
    for store in ("north", None):
        assert_right([row for row in findings if row.store == store], expected_findings(parts[store], **options))


def test_across_keeps_sides_in_different_groups(quick_engine):
    baskets, options = linked_baskets(5), {"min_count": 15, "max_length": 3}
    quick_engine.load_baskets("lines", baskets)
    quick_engine.load("products", list(GROUPS.items()), ["item", "aisle"])

    def is_apart(left, right):
        return not {GROUPS.get(item, item) for item in left} & {GROUPS.get(item, item) for item in right}

    from_source = "SELECT * FROM lines LEFT JOIN products USING (item)"
    for source, more in [("lines", {"item_table": "products"}), (from_source, {})]:
        with sqlminer.mine(source, db=quick_engine.db, **LONG, **options, **more, across="aisle") as result:
            assert_right(result.findings, expected_findings(baskets, is_allowed=is_apart, **options))
            rules = {(tuple(row.antecedent), tuple(row.consequent)) for row in result.rules}
            assert rules == {rule for rule in Answer(baskets, **options).rules if is_apart(*rule)}
            assert 'an item of "x", which `across="aisle"` forbids' in result.explain("c", "d").tables[0].verdict


def test_under_several_levels_sizes_are_those_of_the_finest(duck):
    baskets = linked_baskets(6)
    duck.load_baskets("lines", baskets)
    duck.load("products", list(GROUPS.items()), ["item", "aisle"])
    result = sqlminer.mine("lines", db=duck.db, **LONG, item_table="products", level=["item", "aisle"], max_length=2)
    with_groups = [{*basket, *(f"aisle={GROUPS[item]}" for item in basket if item in GROUPS)} for basket in baskets]
    chance, found = Chance(with_groups, is_finest=lambda item: "=" not in item), result.findings.fetch()
    assert [row.expected_count for row in found] == pytest.approx([chance.expected(*row[:2]) for row in found])
    assert ["a", "b"] in [sorted(row.antecedent + row.consequent) for row in found]
    assert not [row for row in found if f"aisle={GROUPS.get(row.antecedent[0])}" in row.consequent]


def test_attributes_take_fishers_test_and_values_of_a_column_are_no_negative_pair(duck):
    rng = random.Random(1)
    rows = [
        (size := rng.choice("SML"), size if rng.random() < 0.6 else rng.choice("ML"), rng.choice(["y", "n", None]))
        for _ in range(600)
    ]
    duck.load("people", rows, ["shirt", "coat", "pet"])
    result = sqlminer.mine("people", db=duck.db, layout="attributes", max_length=2)
    first = result.findings.fetch()[0]
    x, y = sum(row[1] == "S" for row in rows), sum(row[0] == "S" for row in rows)
    assert (first.antecedent, first.consequent, first.expected_count) == (
        ["coat=S"],
        ["shirt=S"],
        pytest.approx(x * y / 600),
    )
    assert first.p_adjusted == pytest.approx(fisher(x, x, y, 600) * 8 * 7, rel=1e-6, abs=0)
    negative = [row.items for row in result.negative_pairs]
    assert ["coat=S", "shirt=L"] in negative and not [pair for pair in negative if pair[0][:3] == pair[1][:3]]


def test_items_that_share_out_the_baskets_are_no_negative_pair():
    rng = random.Random(1)
    baskets = [[*basket, rng.choice(["card", "cash", "voucher"])] for basket in linked_baskets(7)]
    negative = [row.items for row in sqlminer.mine(baskets).negative_pairs]
    assert ["h", "i"] in negative and ["card", "cash"] not in negative


def test_the_summary_counts_rules_that_were_possible_but_not_frequent():
    summary = sqlminer.mine([["a", "b"]] * 5 + [["c"], ["d"]], min_count=5, max_p=1).summary
    assert summary.rules_tested == 4 * 3 and "adjusted for 12 possible rules" in str(summary)
