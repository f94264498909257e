"""Sales of itemsets, rules and findings, against adding them up line by line."""

import sqlite3
from collections import defaultdict
from decimal import Decimal
from random import Random

import pandas
import pytest
from helpers import random_baskets
from made_up import linked_baskets
from storing import LONG, command, part

import sqlminer
from sqlminer import DataError, UsageError

COLUMNS = ["basket", "item", "store", "times", "cents"]
MONEY = "cents * CAST('0.01' AS DECIMAL(3, 2))"


def priced(baskets, seed):
    """With repeated lines, returns, and lines that have no value. Both stores use the same basket keys."""
    rng = Random(seed)
    return [
        (number // 2, item, "ns"[number % 2], 1 + number % 3, rng.choice([None, -250, *range(1, 2000, 97)]))
        for number, basket in enumerate(baskets)
        for item in [*basket, *basket[: rng.random() < 0.2]]
    ]


class Till:
    def __init__(self, rows, weighted=False):
        self.baskets = defaultdict(lambda: defaultdict(Decimal))
        for basket, item, store, times, cents in rows:
            self.baskets[store, basket][item] += Decimal(cents or 0) / 100 * (times if weighted else 1)

    def sales(self, row, *sides):
        """Of each side, and of everything, in the baskets that hold all sides."""
        items, own = {item for side in sides for item in side}, getattr(row, "store", getattr(row, "STORE", None))
        held = [each for (store, _), each in self.baskets.items() if own in (None, store) and items <= each.keys()]
        return [
            *(sum(each[item] for each in held for item in side) for side in sides),
            sum(sum(each.values()) for each in held),
        ]

    def check(self, itemsets=(), rules=()):
        for row in itemsets:
            assert [row.value, row.basket_value] == self.sales(row, row.items), row
        for row in rules:
            sales = self.sales(row, row.antecedent, row.consequent)
            assert [row.antecedent_value, row.consequent_value, row.basket_value] == sales, row


@pytest.mark.parametrize("seed", range(12))
def test_random_baskets(duck, seed):
    rng, rows = Random(seed), priced(random_baskets(seed, 80), seed)
    duck.load("lines", rows, COLUMNS)
    options = {
        "basket_count": rng.choice([None, "times"]),
        "counting": rng.choice(["auto", "joins"]),
        "exclude": rng.choice([None, "b"]),
        "measures": rng.choice([None, "fisher_p"]),
    }
    options |= rng.choice([{"min_count": 3}, {"top_itemsets": 20}, {"min_count": 3, "consequent": "a"}])
    options |= rng.choice([{"basket": ["store", "basket"]}, {"basket": "basket", "segment_by": "store"}])
    with sqlminer.mine("lines", db=duck.db, item="item", value="cents / 100", **options, min_confidence=0) as result:
        Till(rows, options["basket_count"]).check(result.itemsets, result.rules)
        assert len(result.rules) and result.verify()
        assert result.summary.missing == {"value": sum(row[-1] is None for row in rows)}


def test_every_engine_adds_decimals_exactly_and_stores_them(engine):
    engine.load("lines", rows := priced(linked_baskets(1), 1), COLUMNS)
    options = {"basket": ["store", "basket"], "item": "item", "min_count": 30, "max_length": 3, "value": MONEY}
    sqlminer.mine("lines", db=engine.db, **options, into="worth", store="findings").close()
    with sqlminer.load("worth", db=engine.db) as result:
        findings, rules = result.findings.fetch(), result.rules.fetch()
        Till(rows).check(result.itemsets, rules + findings)
    assert {len(row.antecedent) for row in findings} == {1, 2} and isinstance(rules[0].basket_value, Decimal)
    for row in findings:
        assert row.extra_value == pytest.approx(float(row.consequent_value) * (1 - row.expected_count / row.count))


@pytest.mark.parametrize(("value", "kind", "unit"), [("cents", int, 100), ("cents / 1e2", Decimal, 1)])
def test_whole_numbers_stay_whole_and_floats_become_decimals(quick_engine, value, kind, unit):
    quick_engine.load("lines", rows := priced(random_baskets(3, 60), 3), COLUMNS)
    with sqlminer.mine(
        "lines", db=quick_engine.db, **LONG, segment_by="store", min_baskets=1, min_count=4, value=value
    ) as result:
        itemsets = result.itemsets.fetch()
        assert result.verify()
    assert {type(row.value) for row in itemsets} == {kind}
    assert [row.value for row in itemsets] == [unit * Till(rows).sales(row, row.items)[0] for row in itemsets]


@pytest.mark.parametrize(
    ("value", "factor"),
    [("cents * 1000000000", 10**11), ("(cents * 0.01)::DECIMAL(38, 18)", 1), ("cents / 1e8", Decimal("1e-6"))],
)
def test_very_large_and_very_fine_amounts(duck, value, factor):
    duck.load("lines", rows := priced(random_baskets(6, 60), 6), COLUMNS)
    with sqlminer.mine(
        "lines", db=duck.db, basket=["store", "basket"], item="item", min_count=4, value=value
    ) as result:
        found = [(row.value, row.basket_value, *Till(rows).sales(row, row.items)) for row in result.itemsets]
    assert [row[:2] for row in found] == [(own * factor, whole * factor) for *_, own, whole in found] != []


def test_items_that_share_a_bit(duck, monkeypatch):
    monkeypatch.setattr("sqlminer.money.sums._SET_WIDTH", 2)
    duck.load("lines", rows := priced(random_baskets(8, 80), 8), COLUMNS)
    with sqlminer.mine(
        "lines", db=duck.db, basket=["store", "basket"], item="item", min_count=6, value=MONEY
    ) as result:
        Till(rows).check(itemsets := result.itemsets.fetch())
    assert max(row.length for row in itemsets) > 2


def test_findings_that_are_read_later_and_lie_outside_the_lattice(duck):
    duck.load("lines", rows := priced(linked_baskets(2), 2), COLUMNS)
    with sqlminer.mine(
        "lines", db=duck.db, basket=["store", "basket"], item="item", top_itemsets=2, value=MONEY
    ) as result:
        Till(rows).check(rules=(findings := result.findings.fetch()))
        known = [row.items for row in result.itemsets]
        assert any(sorted(row.antecedent + row.consequent) not in known for row in findings) and result.verify()


def test_a_basket_is_worth_its_lines_once_however_many_levels(quick_engine):
    rows = [
        (1, "tea", "drink", 3),
        (1, "cola", "drink", 2),
        (1, "jam", "food", 5),
        (2, "tea", "drink", 4),
        (2, "bag", None, 1),
    ]
    quick_engine.load("lines", rows, ["basket", "item", "kind", "amount"])
    with sqlminer.mine(
        "lines", db=quick_engine.db, **LONG, level=["item", "kind"], min_count=1, value="amount"
    ) as result:
        found = {tuple(row.items): (row.value, row.basket_value) for row in result.itemsets}
    assert (found["kind=drink",], found["kind=drink", "kind=food"], found["jam", "tea"]) == ((9, 15), (10, 10), (8, 10))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("basket,item,n,price\n1,a,3,0.10\n1,b,1,0.20\n2,a,-1,0.10\n2,b,,0.20\n", "n * price"),
        ("basket;item;Line Total\n1;a;0,30 €\n1;b;0,20 €\n2;a;-0,10 €\n2;b;NA\n", "line total"),
    ],
)
def test_a_files_money_is_exact(tmp_path, text, value):
    (path := tmp_path / "lines.csv").write_text(text, encoding="utf-8")
    with sqlminer.mine(path, **LONG, value=value) as result:
        assert [str(row.value) for row in result.itemsets] == ["0.20", "0.20", "0.40"]
        assert "Lines with no value: 1." in str(result.summary)


def test_prices_may_be_in_the_item_table():
    lines = pandas.DataFrame({"basket": [1, 1, 2, 2], "item": list("abab"), "n": [1, 2, 3, 4]})
    prices = pandas.DataFrame({"item": ["a", "b"], "price": [0.125, 2.0]})
    with sqlminer.mine(lines, **LONG, item_table=prices, value="n * price") as result:
        assert [str(row.value) for row in result.itemsets] == ["0.500", "12.000", "12.500"]
        assert len(result.evaluate(lines[["basket", "item"]])) == 2


def test_extract_works_the_value_out_in_the_source():
    source = sqlite3.connect(":memory:")
    source.execute("CREATE TABLE lines (basket, item, n, price)")
    source.executemany("INSERT INTO lines VALUES (?, ?, ?, ?)", [(1, "a", 3, 0.1), (1, "b", 1, 0.2)])
    for value, total in (("n * price", "0.50"), ("n", "4")):
        with sqlminer.mine("lines", db=source, extract=True, **LONG, min_count=1, value=value) as result:
            assert str(result.rules.fetch()[0].basket_value) == total


@pytest.mark.parametrize(
    ("cells", "error", "message"),
    [
        (["1.5", "free"], DataError, 'one line has "free"'),
        ([1.0, float("inf")], DataError, "infinite"),
        ([True, False], UsageError, "takes a line's money"),
    ],
)
def test_what_is_no_money_is_refused(cells, error, message):
    with pytest.raises(error, match=message):
        sqlminer.mine(pandas.DataFrame({"basket": 1, "item": ["a", "b"], "price": cells}), **LONG, value="price")


def test_text_in_a_table_is_read_if_all_of_it_is_numbers(quick_engine):
    quick_engine.load("lines", [(1, "a", " 0.29"), (1, "b", ""), (2, "b", "free")], ["basket", "item", "price"])
    options = {"db": quick_engine.db, **LONG, "min_count": 1, "value": "price"}
    with pytest.raises(DataError, match='"free"'):
        sqlminer.mine("lines", **options)
    with sqlminer.mine("lines", **options, missing="free") as result:
        assert result.rules.fetch()[0].basket_value == Decimal("0.29") and result.summary.missing == {"value": 2}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--value", "price"], 'but also "free"'),
        (["--value", "2 * price"], 'but also "free"'),
        (["--value", "sum(basket)"], "adds it up itself"),
        (["--value", "prize"], 'Did you mean "price"'),
        (["--value", "basket", "--segment-by", "value=item"], 'another column called "value"'),
    ],
)
def test_refusals_on_the_command_line(tmp_path, arguments, message):
    (path := tmp_path / "lines.csv").write_text("basket,item,price\n1,a,1.5\n1,b,2\n2,a,free\n")
    done = command("mine", str(path), "--basket", "basket", "--item", "item", *arguments)
    assert done.exit_code and message in done.output


def test_baskets_have_no_lines_to_value():
    with pytest.raises(UsageError, match="needs a row for each item"):
        sqlminer.mine([["a", "b"]], value="1")


def test_verify_sees_a_cent(duck):
    duck.load("lines", [(number, item, 10**13) for number in range(3) for item in "ab"], ["basket", "item", "cents"])
    result = sqlminer.mine("lines", db=duck.db, **LONG, value="cents::DECIMAL(18, 2)", into="aff")
    duck.sql(f"UPDATE {part(duck, 'item_values')} SET value = value + 0.01 WHERE id = 1")
    assert (found := result.verify()).status == "wrong" and found.differences == {"itemsets": 1}
    duck.sql("UPDATE lines SET cents = 5 WHERE basket = 0")
    assert result.verify().status == "source_changed"


def test_saved_and_compiled_scripts_give_the_same_sums(duck):
    duck.load("lines", rows := priced(random_baskets(5, 60), 5), COLUMNS)
    options = {"basket": ["store", "basket"], "item": "item", "min_count": 4, "max_length": 3, "value": MONEY}
    with sqlminer.mine("lines", db=duck.db, **options) as result:
        Till(rows).check(rules=(rules := result.rules.fetch()))
        for script in (result.script, sqlminer.compile("lines", **options)):
            assert duck.db.cursor().execute(script).fetchall() == rules
