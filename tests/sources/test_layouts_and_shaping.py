"""Layouts and shaping options on tables, with the same answers from every engine."""

import random
import re

import pytest
import sqlglot
from source_helpers import read, write

import sqlminer
from sqlminer import DataError, UsageError
from sqlminer.backends import find_dialect
from sqlminer.options import Options
from sqlminer.sources import read_lines
from sqlminer.sql import Script

KEYS = {"basket": "basket", "item": "item"}
BASKETS = [[], ["a", "b's"], ["b's"]]


def test_long_accounts_for_every_row(engine):
    rows = [
        *[("S1", 1, "a", "paid", 1), ("S1", 1, "b", None, 1), ("S1", 1, "", None, 1), ("S1", 1, "z", None, -1)],
        *[("S1", 1, "post", None, 1), ("S1", 1, "bag", None, 9), ("S2", 1, "a", "void", 1), ("S2", 1, "c", None, 1)],
        *[(None, 1, "c", "paid", 1), ("s1", 1, None, "paid", 1), *(("S3", 1, item, "paid", 1) for item in "abc")],
    ]
    engine.load("lines", rows, ["store", "receipt", "Item", "status", "quantity"])
    found = read(
        "lines",
        db=engine.db,
        basket=["STORE", "receipt"],
        item="item",
        where="quantity > 0",
        where_basket="status = 'paid'",
        exclude=["post", "stamp"],
        exclude_where="quantity = 9",
        max_basket_size=2,
    )
    assert found.baskets == [[], ["a", "b"]]
    assert found.summary.rows_read == 13
    assert found.summary.rows_left_out == {
        "where": 1,
        "no basket key": 1,
        "where_basket": 2,
        "no item": 2,
        "exclude_where": 1,
        "exclude": 1,
        "max_basket_size": 3,
    }
    assert 'no item "stamp"' in found.notes
    assert engine.objects() == {"lines"}


def test_baskets_in_an_array_a_cell_or_across_columns(engine):
    rows = [
        (["a", "b's", None], "a| b's|", '["\\u0061", "b\'s", null]', "a", "b's"),
        (["b's"], "b's", "['b\\'s']", None, "b's"),
        ([], None, "[]", "", None),
    ]
    engine.load("carts", rows, ["cart", "joined", "bracketed", "one", "two"])
    for options in ({}, {"item": "joined", "item_separator": "|"}, {"item": "bracketed"}):
        assert read("carts", db=engine.db, **options).baskets == BASKETS
    assert read("carts", db=engine.db, layout="baskets", columns=["one", "two"]).baskets == BASKETS


@pytest.mark.parametrize("cells", [(True, False, True, False), (3, 0, 1, None), ("Y", " n", 0.5, 0.0)], ids=str)
def test_onehot(engine, cells):
    yes, no, other_yes, other_no = cells
    rows = [("T1", yes, other_yes), ("T2", no, other_yes), ("T3", no, other_no)]
    engine.load("wide", rows, ["id", "a", "b's"])
    assert read("wide", db=engine.db, layout="onehot").baskets == BASKETS


def test_attributes_with_bins(engine):
    rows = [(0.0, 15, "F", True), (0.0, 16, "?", True), (0.0, 59, "M", False), (0.0, 60, "M", None)]
    engine.load("people", [*rows, (5.0, None, "", True), (None, 70, None, True)], ["gain", "age", "sex", "ok"])
    found = read("people", db=engine.db, layout="attributes", bins=["gain=3", "age=16,60"])
    assert found.baskets == [
        ["age=(-inf,16)", "gain=0", "ok=true", "sex=F"],
        ["age=[16,60)", "gain=0", "ok=false", "sex=M"],
        ["age=[16,60)", "gain=0", "ok=true"],
        ["age=[60,inf)", "gain=0", "sex=M"],
        ["age=[60,inf)", "ok=true"],
        ["gain=5", "ok=true"],
    ]
    assert found.summary.missing == {"gain": 1, "age": 1, "sex": 3, "ok": 1}


def test_what_a_missing_attribute_gives(quick_engine):
    quick_engine.load("people", [("F", "x"), ("?", "x"), ("M", "unknown")], ["sex", "job"])
    options = {"db": quick_engine.db, "layout": "attributes", "missing": "unknown"}
    assert read("people", **options, on_missing="item").baskets[:2] == [["job=?", "sex=M"], ["job=x", "sex=?"]]
    dropped = read("people", **options, on_missing="drop")
    assert (dropped.baskets, dropped.summary.rows_left_out) == ([["job=x", "sex=F"]], {"missing value": 2})
    assert read("people", **options, exclude="SEX").baskets == [[], ["job=x"], ["job=x"]]


def test_quantiles_hold_equal_shares(quick_engine):
    quick_engine.load("people", [(age,) for age in range(1, 101)], ["age"])
    found = read("people", db=quick_engine.db, layout="attributes", bins={"age": 4})
    assert found.baskets == [[f"age=[{low},{low + 24}]"] for low in (1, 26, 51, 76) for _ in range(25)]
    assert 'bins="age=4"' in read("people", db=quick_engine.db, layout="attributes").notes


def test_case_labels_and_levels(engine):
    rows = [(1, "Cola", "fizz"), (1, "cola", "pop"), (1, "Émo", "pop"), (2, "cola", "pop"), (2, "crisps", "")]
    engine.load("lines", [*rows, (3, "émo", "pop")], ["basket", "item", "name"])
    engine.load("products", [("COLA", "soft", "drink"), ("émo", "soft", "drink")], ["item", "kind", "aisle"])
    options = {"db": engine.db, **KEYS, "ignore_case": True, "item_table": "products"}
    found = read("lines", **options, level=["item", "kind", "aisle"], label="name")
    groups = ["aisle=drink", "kind=soft"]
    assert found.baskets == sorted(sorted(each + groups) for each in (["cola", "Émo"], ["cola", "crisps"], ["Émo"]))
    assert found.labels == {"cola": "pop (cola)", "Émo": "pop (Émo)", "crisps": "crisps"} | {g: g for g in groups}
    assert found.ancestors == {(item, g) for item in ("cola", "Émo") for g in groups} | {("kind=soft", "aisle=drink")}
    found = read("lines", **options, level="kind")
    assert found.baskets == [["crisps", "soft"], ["soft"], ["soft"]]
    assert '"crisps"' in found.notes


def test_no_itemset_holds_an_item_with_its_own_ancestor(tmp_path):
    products = write(tmp_path, "item,kind\ncola,soft\nlemonade,soft\n")
    result = sqlminer.mine([["cola", "lemonade", "crisps"]], item_table=products, level=["item", "kind"], min_count=1)
    assert {tuple(row.items) for row in result.itemsets if "kind=soft" in row.items} == {
        ("kind=soft",),
        ("crisps", "kind=soft"),
    }


def test_an_item_in_no_group_stays_apart_from_a_group_of_its_name(duck):
    duck.load("lines", [(1, 5, None), (1, 6, 5)], ["basket", "item", "kind"])
    assert read("lines", db=duck.db, **KEYS, level="kind").baskets == [["5", "item=5"]]


def test_exclude_takes_a_code_then_a_label_then_a_group(duck):
    rows = [(1, "a", "b", "x"), (1, "b", "bee", "x"), (1, "c", "sea", "y"), (1, "d", "dee", "z")]
    duck.load("lines", rows, ["basket", "item", "name", "kind"])
    assert read("lines", db=duck.db, **KEYS, label="name", exclude=["b", "sea"]).baskets == [["a", "d"]]
    assert read("lines", db=duck.db, **KEYS, level="kind", exclude=["c", "z"]).baskets == [["x"]]
    assert read([["Tea", "jam"]], ignore_case=True, exclude="TEA").baskets == [["jam"]]
    assert read([["tea", "bag 1"], ["bag 2"]], exclude_where="item LIKE 'bag%'").baskets == [[], ["tea"]]


def test_labels_from_a_file_leave_the_source_as_it_is(tmp_path):
    lines, names = write(tmp_path, "basket,item\n1,7\n1,8\n"), write(tmp_path, "code;name\n7;tea\n", "names.csv")
    found = read(lines, **KEYS, item_table=names, item_key="code", label="name")
    assert (found.baskets, found.labels) == ([["7", "8"]], {"7": "tea", "8": "8"})


def test_segments_and_counts(engine):
    rows = [(1, "a", "N", 2.0), (1, "b", "N", 2.0), (1, "a", "n", 1.0), (2, "b", None, 1.0), (3, "c", None, 0.0)]
    engine.load("lines", rows, ["basket", "item", "store", "times"])
    found = read("lines", db=engine.db, **KEYS, basket_count="times", segment_by=["store", "late=basket > 1"])
    assert found.segments == {("N", False): [["a", "b"]] * 2, ("n", False): [["a"]], (None, True): [["b"]]}


@pytest.mark.parametrize(
    "options",
    [
        KEYS | {"where_basket": "amount > 17", "max_basket_size": 3, "exclude": "a"},
        KEYS | {"level": "kind", "exclude_where": "amount < 3"},
        {"layout": "attributes", "columns": ["amount", "kind"], "bins": "amount=3", "basket_count": "basket"},
    ],
    ids=str,
)
def test_segments_equal_separate_runs(quick_engine, options):
    rng = random.Random(4)
    rows = [
        (rng.randint(1, 8), rng.choice("abcdef"), rng.choice(["N", "S", None]), rng.randint(0, 20), rng.choice("xy"))
        for _ in range(80)
    ]
    # Each store has every key, so that no line without a store is taken to belong to one.
    rows += [(basket, "a", store, 5, "x") for basket in range(1, 9) for store in "NS"]
    quick_engine.load("lines", rows, ["basket", "item", "store", "amount", "kind"])
    filters = {"N": "store = 'N'", "S": "store = 'S'", None: "store IS NULL"}
    assert read("lines", db=quick_engine.db, segment_by="store", **options).segments == {
        (store,): read("lines", db=quick_engine.db, where=where, **options).baskets for store, where in filters.items()
    }


@pytest.mark.parametrize(
    ("counts", "message"),
    [((1, 2), "both 1 and 2"), ((1, None), "both 1 and empty"), ((-1, -1), "is -1"), ((1.5, 1.5), "is 1.5")],
)
def test_a_bad_basket_count_is_refused(quick_engine, counts, message):
    quick_engine.load("lines", [(7, "a", counts[0]), (7, "b", counts[1])], ["basket", "item", "times"])
    with pytest.raises(DataError, match=f"basket 7, times .*{message}"):
        read("lines", db=quick_engine.db, **KEYS, basket_count="times")


def test_a_replay_checks_the_basket_count_again(duck):
    duck.load("lines", [(1, "a", 1)], ["basket", "item", "times"])
    script = read("lines", db=duck.db, **KEYS, basket_count="times").script
    duck.sql("INSERT INTO lines VALUES (1, 'b', 2)")
    with pytest.raises(Exception, match="basket_count varies"):
        duck.sql(script)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"segment_by": "status"}, UsageError, "by_status=status"),
        ({"segment_by": ["kind", "KIND=item"]}, UsageError, "another column"),
        ({"where": "basket"}, UsageError, "takes a condition"),
        ({"where": "true; DROP TABLE lines"}, UsageError, "second statement"),
        ({"item_table": "lines"}, UsageError, "no effect"),
        ({"item_table": "lines", "level": "kind"}, DataError, "more than one group"),
        ({"level": "kind", "label": "status"}, UsageError, "`label` cannot apply"),
        ({"level": "kinds"}, DataError, 'Did you mean "kind"'),
        ({"header": True}, UsageError, "it is for files"),
        ({"basket_count": "kind"}, DataError, "needs whole numbers"),
    ],
)
def test_options_that_do_not_fit_are_refused(duck, options, error, message):
    duck.load("lines", [(1, "a", "x", "paid"), (2, "a", "y", "paid")], ["basket", "item", "kind", "status"])
    with pytest.raises(error, match=message):
        read("lines", db=duck.db, **KEYS, **options)


def test_text_compares_exactly_whatever_the_default_collation(duck):
    duck.load("lines", [("x", "a"), ("x", "A"), ("X", "a")], ["basket", "item"])
    duck.sql("SET default_collation = 'nocase'")
    result = sqlminer.mine("lines", db=duck.db, **KEYS, min_count=1, max_basket_size=5, exclude="b")
    assert {tuple(row.items): row.count for row in result.itemsets} == {("a",): 2, ("A",): 1, ("A", "a"): 1}


COMPILED = [
    KEYS
    | {"where": "amount > 0", "where_basket": "amount > 1", "exclude": "b", "exclude_where": "amount = 3"}
    | {"max_basket_size": 3, "ignore_case": True, "item_table": "products", "level": ["item", "kind"]}
    | {"label": "kind", "basket_count": "basket", "segment_by": "big=basket > 1", "missing": "none"},
    KEYS | {"level": "joined", "label": None},
    {"layout": "baskets", "item": "joined", "item_separator": "|"},
    {"layout": "baskets", "item": "cart"},
    {"layout": "baskets", "columns": ["item", "joined"]},
    {"layout": "onehot", "columns": ["basket", "amount"]},
    {"layout": "attributes", "columns": ["item", "amount", "basket"], "bins": ["amount=2", "basket=1.5"]},
]


def compiled(dialect, options):
    script = Script(find_dialect(dialect))
    with read_lines("lines", Options(**options), script) as lines:
        ending = f"SELECT item FROM {lines.table} WHERE item IS NOT NULL"
        return script.transcript().write([], "", ending, all_temporary=False)


@pytest.mark.parametrize("options", COMPILED)
def test_a_compiled_script_gives_the_lines_of_a_live_run(quick_engine, options):
    rows = [(1, "a", 2, "x|y", ["x"]), (1, "b", 1, "y", ["y"]), (2, "A", 3, "x", []), (2, "c", 2, "z", ["x", "z"])]
    quick_engine.load("lines", rows, ["basket", "item", "amount", "joined", "cart"])
    quick_engine.load("products", [("a", "k"), ("c", "m")], ["item", "kind"])
    live = read("lines", db=quick_engine.db, **options)
    items = {item for (item,) in quick_engine.run_script(compiled(quick_engine.name, options))}
    assert items == {item for baskets in live.segments.values() for basket in baskets for item in basket} != set()


@pytest.mark.parametrize("options", COMPILED)
@pytest.mark.parametrize("dialect", ["spark", "snowflake", "bigquery"])
def test_compiled_statements_parse_in_their_dialect(dialect, options):
    script = re.sub(r"^ASSERT ", "SELECT ", compiled(dialect, options), flags=re.MULTILINE)
    assert not [tree for tree in sqlglot.parse(script, dialect) if isinstance(tree, sqlglot.exp.Command)]


@pytest.mark.parametrize("options", [{}, {"layout": "onehot"}])
def test_compile_infers_nothing(options):
    with pytest.raises(UsageError, match="compile"):
        compiled("postgres", options)
