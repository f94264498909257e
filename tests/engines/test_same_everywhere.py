"""Every engine gives the same rows in the same order, under names and settings that invite a difference."""

import random

import duckdb
import pyarrow
import pytest
from brute_force import Answer
from databases.duck import Duck
from helpers import assert_matches, baskets_of, force_plan, random_baskets

import sqlminer
from sqlminer.errors import DataError, GuardError

# Equal but for case, accent or a space; sorted differently by bytes, by language and by UTF-16; and SQL's own signs.
ITEMS = dict(
    zip("abcdefghz", ["milk", "Milk", "mílk", "milk ", "Zoë's", '5% \\ "x", y', "ｍ", "🍎", "${a}`"], strict=True)
)
TABLE, BASKET, ITEM, STORE, TIMES, NAME = "order", 'Order "No"', "it`em%s", "Störe", "Select", "sku.name"
LETTERS = [basket for seed in (2, 5, 7) for basket in random_baskets(seed, 40)]
BASKETS = [[ITEMS[letter] for letter in basket + ["z"] * (len(basket) == 3)] for basket in LETTERS]
STORES = ["north"] * 40 + ["North"] * 37 + ["tiny"] * 3 + [None] * 40
WEIGHTS = random.Random(1).choices([0, 1, 1, 2, 7], k=len(BASKETS))
ROWS = [
    (f"{'nN'[number % 2]}{number // 2}", item, STORES[number], WEIGHTS[number], item and f"«{item.strip().lower()}»")
    for number, basket in enumerate(BASKETS)
    for item in basket or [None]
]

WAREHOUSES = ("postgres", "clickhouse", "spark", "snowflake")
PLAIN = {
    "counts": {"min_count": 6},
    "joins": {"min_support": 0.07, "counting": "joins", "max_length": 3, "itemset_kind": "closed"},
    "measures": {"min_count": 12, "measures": ["all"], "max_length": 3},
    "significant": {"min_count": 4, "max_p": 0.5, "drop_redundant": True},
    "target": {"min_count": 3, "consequent": ["Zoë's"]},
    "sides": {"min_count": 3, "antecedent": ["milk", "Milk", "🍎"], "consequent": ['5% \\ "x", y', "milk "]},
    "containing": {"top_itemsets": 9, "containing": ["mílk"]},
    "top": {"top_itemsets": 15, "min_length": 3},
    "maximal": {"min_count": 9, "itemset_kind": "maximal"},
    "generators": {"min_count": 9, "itemset_kind": "generators", "min_lift": 1.1, "max_antecedent": 1},
    "nothing": {"min_count": 500},
}
BY_STORE = {"segment_by": STORE, "min_baskets": 20}
SHAPED = {
    "segments": {"min_support": 0.15, **BY_STORE},
    "segments by joins": {"min_count": 9, "counting": "joins", "basket_count": TIMES, **BY_STORE},
    "weights and labels": {"min_support": 0.2, "basket_count": TIMES, "label": NAME, **BY_STORE},
    "top by segment": {"top_itemsets": 5, "max_length": 2, "consequent": "Milk", **BY_STORE},
    "left out": {"min_count": 4, "exclude": "milk", "max_basket_size": 4},
    "any case": {"min_count": 9, "ignore_case": True},
}


@pytest.fixture
def contrary(engine):
    return make_contrary(engine)


@pytest.fixture(params=["dense", "sparse", "split"])
def path(request, monkeypatch):
    force_plan(monkeypatch, request.param)


def load(warehouse, table=TABLE):
    return warehouse.load(table, ROWS, [BASKET, ITEM, STORE, TIMES, NAME])


def make_contrary(warehouse):
    """Load the table with text that ignores case, and change the defaults that change what SQL means."""
    for statement in warehouse.contrary_settings:
        warehouse.sql(statement)
    quote = warehouse.quote
    texts = ", ".join(
        f"{warehouse.any_case.format(quote(name))} AS {quote(name)}" for name in (BASKET, ITEM, STORE, NAME)
    )
    warehouse.sql(f"CREATE TABLE {quote(TABLE)} AS SELECT {texts}, {quote(TIMES)} FROM {load(warehouse, 'plain')}")
    return warehouse


def mine(warehouse, **options):
    return sqlminer.mine(warehouse.quote(TABLE), db=warehouse.db, basket=BASKET, item=ITEM, **options)


def reference(**options):
    """The result on a DuckDB with default settings."""
    warehouse = Duck(duckdb.connect())
    load(warehouse)
    return mine(warehouse, **options)


def assert_same(found, expected):
    assert_same_tables(found.to_arrow(), expected.to_arrow())


def assert_same_tables(found, expected):
    assert [(field.name, field.type) for field in found.schema] == [(each.name, each.type) for each in expected.schema]
    for name in expected.column_names:
        values = expected[name].to_pylist()
        # Logarithms differ in their last digits.
        assert found[name].to_pylist() == (pytest.approx(values, rel=1e-9) if "fisher" in name else values), name


def outcome(result):
    with result:
        facts = ("baskets", "items", "min_count", "rules_tested", "rows_read", "notes")
        views = [result.view(view).to_arrow() for view in ("itemsets", "rules", "segments")]
        return views, [getattr(result.summary, fact) for fact in facts]


@pytest.fixture(scope="module")
def expected_outcomes():
    """Counted before any way of counting is forced."""
    return {case: outcome(reference(**options)) for case, options in (PLAIN | SHAPED).items()}


@pytest.mark.parametrize("case", PLAIN)
def test_the_reference_is_right(case):
    options = PLAIN[case]
    with reference(**options) as result:
        assert_matches(result.itemsets, result.rules, Answer(BASKETS, **options))
        assert len(result.rules) or case == "nothing"


@pytest.mark.parametrize("case", PLAIN | SHAPED)
def test_same_rows(expected_outcomes, contrary, path, case):
    views, facts = outcome(mine(contrary, **(PLAIN | SHAPED)[case]))
    expected_views, expected_facts = expected_outcomes[case]
    for found, expected in zip(views, expected_views, strict=True):
        assert_same_tables(found, expected)
    assert facts == expected_facts
    assert contrary.objects() == {TABLE, "plain"}


@pytest.mark.spark_connect
def test_reading_a_result(contrary):
    options = {"min_support": 0.2, "max_length": 2, **BY_STORE}
    with mine(contrary, **options) as result, reference(**options) as expected:
        for read in (
            lambda found: found.rules.where("lift > 1.05 AND count >= 9").order_by("conviction DESC").limit(7),
            lambda found: found.rules.order_by("confidence DESC").per_item(2),
            lambda found: found.itemsets.per_segment(3),
            lambda found: found.rules.where("lift < 0"),
        ):
            assert_same(read(result), read(expected))
        assert result.rules.to_mlxtend().equals(expected.rules.to_mlxtend())
        assert result.itemsets.fetch() == expected.itemsets.fetch()
        assert repr(result.rules) == repr(expected.rules)


def test_patterns_and_recommendations(contrary):
    with mine(contrary, closed_per_item=4) as result, reference(closed_per_item=4) as expected:
        assert_same(result.item_patterns, expected.item_patterns)
    with mine(contrary, min_count=6) as result, reference(min_count=6) as expected:
        assert_same(result.recommend(["milk"]), expected.recommend(["milk"]))


@pytest.mark.parametrize("type", ["int32", "int64", "double", "bool", "date32", "timestamp[us]"])
@pytest.mark.spark_connect
def test_items_keep_their_type(engine, type):
    numbers = pyarrow.array([0, 1, 0, 1, 1], "int32" if type == "date32" else "int64")
    table = pyarrow.table({"basket": [1, 1, 2, 2, 3], "item": numbers.cast(type)})
    with sqlminer.mine(engine.load("lines", table), db=engine.db, basket="basket", item="item") as result:
        items = result.itemsets.to_arrow()["items"]
    low, high = table["item"].to_pylist()[:2]
    kept = pyarrow.int64() if type == "int32" and engine.has_one_integer_type else table["item"].type
    assert (items.type.value_type, items.to_pylist()) == (kept, [[high], [low], [low, high]])


@pytest.mark.refused(**dict.fromkeys(WAREHOUSES, "This source is not inside"))
def test_baskets_in_memory(engine):
    with sqlminer.mine(baskets_of("ab x2"), db=engine.db) as result:
        assert len(result.rules) == 2


@pytest.mark.refused(**dict.fromkeys(WAREHOUSES, "rows of this source have no order"))
def test_offers_for_rows_with_no_key(engine):
    engine.load("carts", [("a|b",), ("a|b",), ("a",)], ["bought"])
    with sqlminer.mine("carts", db=engine.db, item="bought", item_separator="|", min_count=2, max_length=2) as result:
        assert [(row.basket, row.item) for row in result.recommend(baskets="carts")] == [(3, "b")]


def test_guards_and_unknown_items_leave_nothing_behind(engine):
    engine.load_baskets("lines", baskets_of("ab x98; cdefghijklmnopqrstuvwxyzABCDEF x2"))
    options = {"db": engine.db, "basket": "basket", "item": "item", "min_count": 2}
    with pytest.raises(GuardError, match="longest baskets are 98 with 30 items"):
        sqlminer.mine("lines", **options)
    with pytest.raises(DataError, match='no item "aa"'):
        sqlminer.mine("lines", containing="aa", **options)
    with pytest.raises(DataError, match="Cannot read the table absent"):
        sqlminer.mine("absent", **options)
    assert engine.objects() == {"lines"}
