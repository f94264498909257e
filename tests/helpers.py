"""Ways to write small inputs and to read results, shared by the tests."""

import random

import pytest

from sqlminer.mining.counting import plan

NINE_BASKETS = [
    basket.split()
    for basket in ("I1 I2 I5", "I2 I4", "I2 I3", "I1 I2 I4", "I1 I3", "I2 I3", "I1 I3", "I1 I2 I3 I5", "I1 I2 I3")
]


def force_plan(monkeypatch, path):
    """Count in a way that other data would choose: dense, sparse, or split at three items."""
    monkeypatch.setattr(plan, "masks_for", lambda size: (size.most_items // plan.MASK_BITS + 1) * (path == "dense"))
    if path == "split":
        monkeypatch.setattr(plan, "FEW_PAIRS", -1)
        monkeypatch.setattr(plan, "longest_listed", lambda *_: 3)


def baskets_of(text):
    """ "ab x3; c" is three baskets {a, b} and one basket {c}. "[]" is an empty basket."""
    baskets = []
    for part in text.split(";"):
        letters, _, times = part.strip().partition(" x")
        baskets += [list(letters.strip("[]")) for _ in range(int(times or 1))]
    return baskets


def random_baskets(seed, count=None, letters="abcdefgh"):
    """Baskets with repeats, empty ones, items that always go together, and sometimes an item that is in all."""
    rng = random.Random(seed)
    chances = {letter: rng.choice([0.1, 0.3, 0.5, 0.8]) for letter in letters[: rng.randint(4, len(letters))]}
    follower, leader = rng.sample(sorted(chances), 2)
    everywhere = ["z"] * (rng.random() < 0.2)
    baskets = []
    for _ in range(count or rng.randint(5, 70)):
        basket = [letter for letter, chance in chances.items() if rng.random() < chance]
        baskets.append(basket + [follower] * (leader in basket) + everywhere)
    return baskets


def itemsets_of(result):
    return {tuple(row.items): row.count for row in result.itemsets}


def rules_of(result):
    return {(tuple(row.antecedent), tuple(row.consequent)): row for row in result.rules}


def assert_matches(itemsets, rules, answer):
    """Compare rows of itemsets and of rules with a brute-force Answer."""
    assert sorted((tuple(row.items), row.count) for row in itemsets) == sorted(answer.itemsets.items())
    found = [((tuple(row.antecedent), tuple(row.consequent)), row) for row in rules]
    assert sorted(rule for rule, _ in found) == sorted(answer.rules)
    for rule, row in found:
        expected = answer.rules[rule]
        actual = {name: getattr(row, name) for name in expected}
        assert actual == expected or actual == pytest.approx(expected, rel=1e-8, abs=1e-12), rule
