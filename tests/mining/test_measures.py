"""Every measure against scipy and mlxtend, edges included."""

import math

import duckdb
import pandas
import pytest
from helpers import random_baskets
from mlxtend.frequent_patterns import apriori, association_rules
from mlxtend.preprocessing import TransactionEncoder
from scipy import stats

import sqlminer

TABLES = [
    (3, 1, 1, 3),
    (1, 9, 9, 1),
    (5, 0, 3, 2),
    (5, 3, 0, 2),
    (4, 0, 0, 4),
    (2, 3, 4, 0),
    (40, 60, 360, 540),
    (30, 70, 370, 530),
    (700, 300, 300, 700),
    (5000, 1, 1, 5000),
    (250_600, 249_400, 249_400, 250_600),
    (30, 2_000, 40_000, 3_000_000_000),
]


def rule_for(a, b, c, d):
    rows = f"(1, 'x', {a}), (1, 'y', {a}), (2, 'x', {b}), (3, 'y', {c}), (4, NULL, {d})"
    connection = duckdb.connect()
    connection.execute(f"CREATE TABLE lines AS FROM (VALUES {rows}) AS t(basket, item, times)")
    options = {"basket_count": "times", "min_count": 1, "min_confidence": 0, "measures": "all"}
    with sqlminer.mine("lines", db=connection, basket="basket", item="item", **options) as result:
        return next(rule for rule in result.rules if rule.antecedent == ["x"])


@pytest.mark.parametrize("cells", TABLES)
def test_against_scipy(cells):
    a, b, c, d = cells
    rule, table = rule_for(*cells), [[a, b], [c, d]]
    p = stats.hypergeom.sf(a - 1, sum(cells), a + b, a + c)
    # Logarithms of factorials lose a digit for each tenfold N.
    precision = max(1e-9, sum(cells) * 1e-13)
    assert rule.fisher_p == pytest.approx(p, rel=precision, abs=1e-300)
    # Two rules are possible, and pairs have half of the error.
    assert rule.fisher_p_adjusted == pytest.approx(min(1, 4 * p), rel=precision, abs=1e-300)
    assert rule.chi_squared == pytest.approx(stats.chi2_contingency(table, correction=False).statistic, abs=1e-9)
    assert rule.phi == pytest.approx(math.copysign(math.sqrt(rule.chi_squared / sum(cells)), a * d - b * c))
    assert rule.odds_ratio == pytest.approx(stats.contingency.odds_ratio(table, kind="sample").statistic)
    assert rule.relative_risk == pytest.approx(stats.contingency.relative_risk(a, a + b, c, c + d).relative_risk)
    interval = stats.binomtest(a, a + b).proportion_ci(method="wilson")
    assert (rule.confidence_low, rule.confidence_high) == pytest.approx((interval.low, interval.high))
    assert rule.cosine == pytest.approx(math.sqrt(rule.confidence * rule.reverse_confidence))
    assert rule.imbalance_ratio == abs(b - c) / (a + b + c)


def test_zero_over_zero_is_null():
    rule = rule_for(3, 0, 0, 0)
    undefined = ("conviction", "certainty", "zhang", "phi", "odds_ratio", "relative_risk", "chi_squared")
    assert [getattr(rule, name) for name in undefined] == [None] * len(undefined)
    assert (rule.fisher_p, rule.lift, rule.improvement) == (pytest.approx(1), 1, 0)


def in_order(frame, *keys):
    return frame.sort_values(list(keys), key=lambda column: column.map(sorted).map(tuple), ignore_index=True)


@pytest.mark.parametrize("seed", range(3))
def test_to_mlxtend_gives_mlxtends_own_frames(seed):
    baskets = [*random_baskets(seed, 60), []]  # with no item in every basket, nothing is 0/0
    encoder = TransactionEncoder()
    onehot = pandas.DataFrame(encoder.fit_transform(baskets), columns=encoder.columns_)
    theirs = apriori(onehot, min_support=0.1, use_colnames=True)
    result = sqlminer.mine(baskets, min_support=0.1, min_confidence=0)
    ours = result.itemsets.to_mlxtend()
    pandas.testing.assert_frame_equal(in_order(ours, "itemsets"), in_order(theirs, "itemsets"))

    sides = ("antecedents", "consequents")
    from_our_itemsets = association_rules(ours, len(baskets), min_threshold=0)
    assert len(from_our_itemsets) > 0
    pandas.testing.assert_frame_equal(in_order(result.rules.to_mlxtend(), *sides), in_order(from_our_itemsets, *sides))
