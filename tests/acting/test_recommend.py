"""recommend, against a plain loop over the brute force's rules."""

import random

import duckdb
import pyarrow
import pytest
from brute_force import Answer
from click.testing import CliRunner
from helpers import baskets_of, random_baskets

import sqlminer
from sqlminer.cli import commands


def expected_offers(rules, cart, top=None):
    offers = sorted(
        (-row["confidence"], -row["lift"], -row["count"], item, len(left), left, len(right), right)
        for (left, right), row in rules.items()
        for item in right
        if set(left) <= set(cart) and item not in cart
    )
    best = {}
    for confidence, lift, count, item, _, left, _, right in offers:
        best.setdefault(item, (item, -confidence, -lift, -count, list(left), list(right)))
    return [(rank, *offer) for rank, offer in enumerate(best.values(), 1)][:top]


def mine(warehouse, **options):
    return sqlminer.mine("lines", db=warehouse.db, basket="basket", item="item", **options)


def rows(relation):
    return list(map(tuple, relation))


def items(relation):
    return [row.item for row in relation]


@pytest.mark.parametrize("seed", range(8))
def test_carts_and_tables_of_baskets(quick_engine, seed):
    rng = random.Random(seed)
    baskets, carts, top = random_baskets(seed), random_baskets(seed + 100, count=25), rng.choice([None, 1, 3])
    options = {"min_count": rng.randint(1, 3), "min_confidence": rng.choice([0.2, 0.6, 1])}
    options |= rng.choice([{}, {"min_lift": 1.1}, {"min_length": 3}, {"drop_redundant": True}, {"max_consequent": 1}])
    rules = Answer(baskets, **options).rules
    quick_engine.load_baskets("lines", baskets)
    quick_engine.load_baskets("carts", carts)
    with mine(quick_engine, **options) as result:
        for cart in carts[:4]:
            assert rows(result.recommend(cart, top=top)) == expected_offers(rules, cart, top)
        assert rows(result.recommend(baskets="carts", top=top)) == [
            (number, *offer) for number, cart in enumerate(carts) for offer in expected_offers(rules, cart, top)
        ]


def test_each_segment_has_its_own_rules(engine):
    by_store = {"N": baskets_of("ab x3; abc; c"), None: baskets_of("ac x3; bc; b")}
    rules = {store: Answer(baskets, min_count=1).rules for store, baskets in by_store.items()}
    engine.load_baskets("lines", [*by_store["N"], *by_store[None]], store=["N"] * 5 + [None] * 5)
    engine.load_baskets("carts", baskets_of("ab; a; a"), store=["N", None, "new"])
    with mine(engine, min_count=1, segment_by="store", min_baskets=1) as result:
        assert rows(result.recommend("a")) == [
            (store, *offer) for store in by_store for offer in expected_offers(rules[store], "a")
        ]
        assert rows(result.recommend(baskets="carts")) == [
            *(("N", 0, *offer) for offer in expected_offers(rules["N"], "ab")),
            *((None, 1, *offer) for offer in expected_offers(rules[None], "a")),
        ]
    assert engine.objects() == {"lines", "carts"}


def test_an_item_comes_once_and_never_from_the_cart():
    with sqlminer.mine(baskets_of("ac x2; bc x2; ab x2"), min_count=2) as result:
        assert items(result.recommend(["a", "b"])) == ["c"]
        assert items(result.recommend([])) == []


def test_a_rare_or_misspelt_item_is_only_a_warning(caplog):
    with sqlminer.mine([["tea", "jam"], ["tea", "jam"], ["caviar"]], min_count=2) as result:
        assert items(result.recommend(["tea", "caviar", "jamm", "it's"])) == ["jam"]
    assert '"caviar" is not a frequent item' in caplog.text
    assert 'Did you mean "jam"?' in caplog.text


def test_labels_and_letter_case(quick_engine):
    lines = [(1, "T1", "tea"), (1, "J1", "jam"), (2, "T1", "tea"), (2, "J1", "jam"), (3, "t1", "tea")]
    quick_engine.load("lines", lines, ["basket", "item", "name"])
    quick_engine.load("carts", [(9, "t1")], ["cart", "item"])
    with mine(quick_engine, min_count=2, label="name", ignore_case=True) as result:
        for offers in (
            result.recommend("tea"),
            result.recommend("t1"),
            result.recommend(baskets="carts", basket="cart"),
        ):
            assert [(row.item, row.item_text, row.antecedent_text) for row in offers] == [("J1", "jam", "tea")]
        assert offers.columns[:3] == ["cart", "rank", "item"]


def test_a_cart_holds_the_groups_of_its_items():
    sales = [(1, "cola", "soft"), (1, "nuts", "snack"), (2, "tonic", "soft"), (2, "nuts", "snack")]
    lines = pyarrow.table(list(zip(*sales, strict=True)), names=["basket", "item", "kind"])
    with sqlminer.mine(lines, basket="basket", item="item", level=["item", "kind"], min_count=2) as result:
        assert items(result.recommend("cola")) == ["kind=snack", "nuts"]


def test_carts_in_another_layout_and_type(tmp_path):
    (tmp_path / "sales.csv").write_text("order;sku\n1;7\n1;8\n2;7\n2;8\n")
    carts = pyarrow.table({"id": ["x", "y"], "contents": [[7], [7, 8]]})
    with sqlminer.mine(tmp_path / "sales.csv", basket="order", item="sku", separator=";", min_count=2) as result:
        offers = result.recommend(baskets=carts, layout="baskets", basket="id", item="contents")
        assert [(row.id, row.item) for row in offers] == [("x", "8")]


def test_calls_do_not_disturb_each_other_and_carts_leave_nothing(duck):
    duck.load_baskets("lines", baskets_of("ab x2; cd x2"))
    with mine(duck, min_count=2) as result:
        first, second = (result.recommend(baskets="lines", where=f"item = '{item}'") for item in "ac")
        assert (items(first), items(second)) == (["b", "b"], ["d", "d"])
        result.recommend("a")
        before = duck.objects()
        assert items(result.recommend("b")) == ["a"]
        with pytest.raises(sqlminer.DataError):
            result.recommend(baskets="lines", item="absent")
        assert duck.objects() == before
    assert duck.objects() == {"lines"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either `cart`"),
        ({"cart": "a", "baskets": [["a"]]}, "either `cart`"),
        ({"cart": "a", "where": "TRUE"}, "`where` cannot apply"),
        ({"cart": "a", "top": 0}, "`top` takes a whole number"),
        ({"baskets": [["a"]], "min_count": 3}, "`min_count` cannot apply"),
        ({"baskets": [["a"]], "segment_by": "store"}, "has no segments"),
    ],
)
def test_bad_usage(arguments, message):
    with sqlminer.mine(baskets_of("ab x2")) as result, pytest.raises(sqlminer.UsageError, match=message):
        result.recommend(**arguments)


def test_patterns_have_no_rules_to_recommend_by():
    result = sqlminer.mine(baskets_of("ab x2"), closed_per_item=1)
    with result, pytest.raises(sqlminer.UsageError, match="needs rules"):
        result.recommend("a")


def test_the_command_on_a_stored_result(tmp_path):
    db = str(tmp_path / "shop.duckdb")
    sqlminer.mine(baskets_of("ab x3; a; c"), min_count=2, db=db, into="affinity").close()
    with duckdb.connect(db) as connection:
        connection.execute("CREATE TABLE carts AS SELECT 5 AS cart, 'a' AS sku")
        (rule_id,) = connection.execute("SELECT rule_id FROM affinity_rules WHERE antecedent = ['a']").fetchone()
    command = ["recommend", "affinity", "--db", db, "--format", "csv"]
    one = CliRunner().invoke(commands, [*command, "--cart", "a", "--cart", "c"])
    assert one.stdout.splitlines()[1].startswith("1,b,0.75,1.25,3,")
    assert rule_id in one.stdout
    assert '"c" is not a frequent item' in one.stderr
    many = CliRunner().invoke(commands, [*command, "--baskets", "carts", "--basket", "cart", "--item", "sku"])
    assert many.stdout.splitlines()[1].startswith("5,1,b,0.75,")
