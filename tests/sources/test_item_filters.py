"""Filters on the columns of the item table equal the same filters on a joined source."""

import pytest
from helpers import itemsets_of, random_baskets
from storing import LONG

import sqlminer
from sqlminer import DataError, UsageError

BASKETS = [basket for basket in random_baskets(5, 60) if basket]
PRODUCTS = [("a", "food", 2.5), ("b", "food", 10.0), ("c", "drink", 9.0), ("d", "drink", 1.0), ("z", "fuel", 30.0)]
FILTERS = [
    {"where": "kind = 'food' OR price > 5"},
    {"where_basket": "kind = 'drink'"},
    {"exclude_where": "price > 5"},
    {"where": "price < 20", "where_basket": "kind = 'food'", "exclude_where": "kind = 'drink' AND item <> 'c'"},
]


@pytest.fixture
def shop(quick_engine):
    quick_engine.load_baskets("lines", BASKETS)
    quick_engine.load("products", PRODUCTS, ["item", "kind", "price"])
    return quick_engine


def found(source, **options):
    with sqlminer.mine(source, min_count=2, max_length=3, **options) as result:
        return itemsets_of(result), result.summary.baskets


@pytest.mark.parametrize("filters", FILTERS, ids=str)
def test_tables_and_files(shop, tmp_path, filters):
    expected = found("SELECT * FROM lines LEFT JOIN products USING (item)", db=shop.db, **LONG, **filters)
    assert expected != found(BASKETS)
    assert found("lines", db=shop.db, **LONG, item_table="products", **filters) == expected
    products = tmp_path / "products.csv"
    products.write_text("item,kind,price\n" + "".join(f"{item},{kind},{price:g}\n" for item, kind, price in PRODUCTS))
    assert found(BASKETS, item_table=products, **filters) == expected


def test_a_compiled_script_takes_qualified_names(shop):
    options = {**LONG, "item_table": "products", "min_count": 1, "max_length": 3, "where": "item_table.kind = 'food'"}
    shop.run_script(sqlminer.compile("lines", dialect=shop.name, into="aff", **options))
    with sqlminer.load("aff", db=shop.db) as result:
        assert {item for items in itemsets_of(result) for item in items} == {"a", "b"}
        assert result.verify() and {
            row.new_count == row.count for row in result.evaluate("lines", where=options["where"])
        } == {True}


def test_the_sources_own_column_comes_first_and_other_data_is_filtered_alike(shop):
    source, options = "SELECT *, 'food' AS kind FROM lines", {**LONG, "db": shop.db, "item_table": "products"}
    with sqlminer.mine(source, **options, where="kind = 'food' AND price < 9.5", min_count=1) as result:
        assert {items[0] for items in itemsets_of(result)} == {"a", "c", "d"}
        assert {row.new_count == row.count for row in result.evaluate(source, where="price < 9.5")} == {True}


def test_refusals(shop):
    options = {**LONG, "db": shop.db, "item_table": "products"}
    with pytest.raises(UsageError, match="no effect without"):
        found("lines", **options, where="basket > 3")
    with pytest.raises(DataError, match=rf"(?s){shop.spell('prize')}.*products has {shop.spell('item, kind, price')}"):
        found("lines", **options, where="prize > 3")
    shop.sql("INSERT INTO products VALUES ('a', 'drink', 2.5)")
    assert found("lines", **options, where="price > 2")
    with pytest.raises(DataError, match='rows for the item "a" that differ'):
        found("lines", **options, where="kind = 'food'")
