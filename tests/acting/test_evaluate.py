"""evaluate, against counting the other baskets by hand."""

import json
import random

import pyarrow
import pytest
from brute_force import count_all, ratio
from click.testing import CliRunner
from helpers import baskets_of, force_plan, random_baskets, rules_of
from scipy.stats import hypergeom

import sqlminer
from sqlminer.cli import commands
from sqlminer.columns import SIZE_MEASURES


def assert_remeasured(rows, baskets):
    counts, n = count_all(baskets), len(baskets)
    for row in rows:
        a, x, y = (counts[tuple(sorted(s))] for s in (row.antecedent + row.consequent, row.antecedent, row.consequent))
        assert (row.new_count, row.new_antecedent_count, row.new_consequent_count) == (a, x, y)
        assert (row.new_support, row.new_confidence, row.new_lift, row.new_conviction) == pytest.approx(
            (ratio(a, n), ratio(a, x), ratio(a * n, x * y), ratio(x * (n - y), n * (x - a)))
        )


def mine(warehouse, **options):
    return sqlminer.mine("lines", db=warehouse.db, basket="basket", item="item", **options)


@pytest.mark.parametrize("counter", ["dense", "sparse", "split", None])
@pytest.mark.parametrize("seed", range(6))
def test_random_baskets(duck, monkeypatch, counter, seed):
    force_plan(monkeypatch, counter)
    rng = random.Random(seed)
    later = random_baskets(seed + 50)
    times = [rng.choice([1, 1, 2, 7]) for _ in later]
    duck.load_baskets("lines", random_baskets(seed, count=50))
    duck.load_baskets("later", later, times=times)
    options = [{"min_count": 2}, {"top_itemsets": 30}, {"min_count": 2, "consequent": ["b", "c"]}][seed % 3]
    with mine(duck, counting="auto" if counter else "joins", **options) as result:
        rows, rules = list(result.evaluate("later", basket_count="times")), list(result.rules)
    assert rules
    assert [tuple(getattr(row, name) for name in rules[0]._fields) for row in rows] == list(map(tuple, rules))
    assert_remeasured(rows, [basket for basket, n in zip(later, times, strict=True) for _ in range(n)])


def test_held_out_rows_by_segment(engine):
    rng = random.Random(2)
    baskets = random_baskets(4, count=120, letters="abcde")
    years = [rng.choice([1, 2]) for _ in baskets]
    # One store closes after the first year, and another opens, which shifts the place of those between.
    stores = [rng.choice(["A" if year == 2 else "Z", "N", None]) for year in years]
    engine.load_baskets("lines", baskets, yr=years, store=stores)
    with mine(engine, where="yr = 1", segment_by="store=store", min_baskets=2, min_count=2, max_length=3) as result:
        rows = list(result.evaluate("lines", where="yr = 2"))
    assert {row.store for row in rows} == {"N", "Z", None}
    for store in ("N", "Z", None):
        held_out = [basket for basket, *key in zip(baskets, years, stores, strict=True) if key == [2, store]]
        assert_remeasured([row for row in rows if row.store == store], held_out)
    assert engine.objects() == {"lines"}


def test_every_measure_is_unchanged_on_the_same_data(quick_engine):
    quick_engine.load_baskets("lines", random_baskets(7, count=40))
    with mine(quick_engine, min_count=3, measures="all") as result:
        table = result.evaluate("lines").to_arrow()
        measures = set(result.rules.columns) - {
            "antecedent",
            "consequent",
            "fisher_p_adjusted",
            "improvement",
            *SIZE_MEASURES,
        }
    assert len(table)
    for name in measures:
        assert table[name] == table[f"new_{name}"], name


def test_fishers_p_on_held_out_baskets(quick_engine):
    quick_engine.load_baskets("lines", baskets_of("et x2; pq x2"))
    quick_engine.load_baskets("later", baskets_of("et x3; e; t; [] x3"))
    with mine(quick_engine, min_count=2, measures="fisher_p") as result:
        found = {row.antecedent[0]: row.new_fisher_p for row in result.evaluate("later")}
    tail = hypergeom.sf(2, 8, 4, 4)
    assert found == pytest.approx({"e": tail, "t": tail, "p": 1, "q": 1})


def test_items_that_never_occur(caplog):
    with sqlminer.mine(baskets_of("ab x2")) as result:
        rows = [(row.new_count, row.new_support, row.new_confidence, row.new_lift) for row in result.evaluate([["x"]])]
    assert rows == [(0, 0, None, None)] * 2
    assert "None of the result's items occurs" in caplog.text


def test_quantile_bins_keep_their_edges(engine):
    columns = ["shop", "age", "plan"]
    first = [("N", age, "basic" if age < 50 else "gold") for age in (20, 30, 60, 70)]
    engine.load("people", [*first, *(("S", age + 100, plan) for _, age, plan in first)], columns)
    later = [(21.5, "basic"), (30.0, "basic"), (25.0, "gold"), (45.0, "basic"), (125.0, "basic"), (None, "basic")]
    engine.load("later", [("N", *person) for person in later], columns)
    options = {"layout": "attributes", "bins": {"age": 2}, "segment_by": "shop", "min_baskets": 1, "min_count": 2}
    sqlminer.mine("people", db=engine.db, into="plans", on_missing="item", **options).close()
    with sqlminer.load("plans", db=engine.db) as result:
        found = {row.antecedent[0]: (row.new_count, row.new_antecedent_count) for row in result.evaluate("later")}
    assert found["age=[20,30]"] == (3, 4)
    assert (found["age=[60,70]"], found["age=[120,130]"]) == ((0, 1), (0, 0))


def test_a_number_is_one_item_whatever_its_type():
    def lines(kind):
        return pyarrow.table({"basket": [1, 1, 2, 2], "item": pyarrow.array([7, 8, 7, 8]).cast(kind)})

    with sqlminer.mine(lines("int32"), basket="basket", item="item") as result:
        for kind in ("int64", "double", "string"):
            assert [row.new_count for row in result.evaluate(lines(kind))] == [2, 2]


def test_the_command_on_a_stored_result(tmp_path):
    db, sales = str(tmp_path / "shop.duckdb"), tmp_path / "sales.csv"
    sales.write_text("cart,year,sku\n1,1,a\n1,1,b\n2,1,a\n2,1,b\n3,2,a\n3,2,b\n4,2,a\n")
    with sqlminer.mine(sales, basket="cart", item="sku", where="year = 1", db=db, into="affinity") as result:
        rule_id = rules_of(result)[("a",), ("b",)].rule_id
    flags = ["--db", db, "--where", "year = 2", "--filter", "new_confidence < confidence", "--format", "jsonl"]
    done = CliRunner().invoke(commands, ["evaluate", "affinity", str(sales), *flags])
    row = json.loads(done.stdout)
    assert (row["rule_id"], row["confidence"], row["new_confidence"]) == (rule_id, 1, 0.5)
    assert "4 left out (where)" in done.stderr


@pytest.mark.parametrize(
    ("name", "mined", "lifted"),
    [("where", "day < 1", "true"), ("where_basket", "day < 1", "true"), ("exclude_where", "day > 0", "false")],
)
def test_an_inherited_filter_that_drops_most_rows_must_be_given_again(duck, name, mined, lifted):
    duck.load_baskets("early", baskets_of("ab x9; ab"), day=[0] * 9 + [1])
    duck.load_baskets("late", baskets_of("ab x9; ab"), day=[1] * 9 + [0])
    result = sqlminer.mine("early", db=duck.db, basket="basket", item="item", **{name: mined})
    for act in (result.evaluate, lambda source: result.recommend(baskets=source)):
        with pytest.raises(sqlminer.UsageError, match=f"leaves out 18 of the 20 rows of late. Give `{name}` again"):
            act("late")
    counts = [
        result.evaluate(*given[:1], **given[1]).fetch()[0].new_count
        for given in (("early", {}), ("late", {name: lifted}), ("late", {name: mined}))
    ]
    assert counts == [9, 10, 1]


@pytest.mark.parametrize(
    ("mined", "later", "counts"),
    [
        ([1, 2, 3, 4, 10, 11, 12, 13], [0, 4.5, 9, 20, 20], {"size=[1,4]": 2, "size=[10,13]": 3}),
        ([0, 0, 0, 0, 0, 90, 95, 99], [-1, 0, 1], {"size=0": 2, "size=[90,99]": 1}),
    ],
)
def test_every_number_falls_in_one_of_the_results_bins(engine, mined, later, counts):
    for table, sizes in (("mined", mined), ("later", later)):
        engine.load(table, [(float(size), "x") for size in sizes], ["size", "kind"])
    with sqlminer.mine(
        "mined", db=engine.db, layout="attributes", bins="size=2", consequent="kind", min_count=1
    ) as result:
        assert {row.antecedent[0]: row.new_count for row in result.evaluate("later")} == counts


def test_a_segment_that_the_other_source_lacks_has_no_measures_on_any_engine(engine):
    engine.load_baskets("mined", baskets_of("ab x4"), shop=["n", "n", "s", "s"])
    engine.load_baskets("later", baskets_of("ab; a"), shop=["n", "n"])
    options = {"segment_by": "shop=shop", "min_baskets": 1, "min_count": 1, "measures": "all", "consequent": "b"}
    with sqlminer.mine("mined", db=engine.db, basket="basket", item="item", **options) as result:
        rows = result.evaluate("later")
        assert [(row.shop, row.new_count, row.new_lift, row.new_fisher_p) for row in rows] == [
            ("n", 1, 1, 1),
            ("s", 0, None, 1),
        ]
        for order, shops in {
            "lift NULLS FIRST, new_lift DESC": "ns",
            "lift, new_lift nulls\nfirst": "sn",
            "new_lift": "ns",
        }.items():
            assert "".join(row.shop for row in rows.order_by(order)) == shops


def test_baskets_with_no_key_and_no_order_get_no_offers(postgres):
    postgres.load("carts", [(["a", "b"],), (["a", "b"],), (["a"],)], ["items"])
    with sqlminer.mine("carts", db=postgres.db) as result, pytest.raises(sqlminer.UsageError, match="in `basket`"):
        result.recommend(baskets="carts")
