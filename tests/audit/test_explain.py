import itertools
from pathlib import Path

import duckdb
import pandas
import pytest
from brute_force import Answer
from helpers import NINE_BASKETS, baskets_of, random_baskets
from storing import LONG, command, loaded, store

import sqlminer
from sqlminer import DataError, UsageError

DATASETS = Path(__file__).parents[2] / "datasets"


def cells(table):
    return table.both_sides, table.antecedent_only, table.consequent_only, table.neither


def by_hand(baskets, antecedent, consequent):
    holds = [(set(antecedent) <= set(basket), set(consequent) <= set(basket)) for basket in baskets]
    return tuple(holds.count(cell) for cell in itertools.product((True, False), repeat=2))


def test_the_table_the_samples_and_the_select(engine):
    engine.load_baskets("lines", NINE_BASKETS)
    with sqlminer.mine("lines", db=engine.db, **LONG, min_count=2, max_length=2) as result:
        objects = engine.objects()
        explanation = result.explain("I1", "I2", samples=2)
        assert engine.objects() == objects
    [table] = explanation.tables
    assert (cells(table), table.in_result, explanation.agrees) == ((4, 2, 3, 0), True, True)
    assert (table.support, table.confidence, table.lift) == pytest.approx((4 / 9, 4 / 6, 36 / 42))
    assert [(each.key, each.has_consequent) for each in explanation.samples] == [
        ((0,), True),
        ((3,), True),
        ((4,), False),
        ((6,), False),
    ]
    assert all(each.items == NINE_BASKETS[each.key[0]] for each in explanation.samples)
    assert engine.sql(explanation.sql) == [(4, 2, 3, 0)]
    assert len(explanation.sql.splitlines()) < 30


def test_segments_weights_and_shaping(quick_engine):
    baskets, shops, times = random_baskets(3, 60), ["n", "s", None] * 19 + ["tiny"] * 3, [1, 2, 3, 0, 1] * 12
    quick_engine.load_baskets("lines", baskets, shop=shops, times=times)
    shaping = {"where": "basket > 4", "exclude": "d", "max_basket_size": 4}
    store(quick_engine.db, segment_by="shop", min_baskets=9, basket_count="times", **shaping)
    expected = {}
    for shop in ("n", "s", "tiny", None):
        numbers = [n for n in range(5, 60) if shops[n] == shop and len(set(baskets[n]) - {"d"}) <= 4]
        expected[shop] = by_hand([baskets[n] for n in numbers for _ in range(times[n])], "a", "b")

    with loaded(quick_engine) as result:
        explanation, shop = result.explain("a", "b"), quick_engine.spell("shop")
        assert {table.segment[shop]: cells(table) for table in explanation.tables} == expected
        assert {row[0]: row[1:] for row in quick_engine.sql(explanation.sql)} == expected
        assert explanation.agrees and "`min_baskets=9`" in explanation.tables[2].verdict
        one = result.explain("a", "b", segment=[None])
        assert [table.segment for table in one.tables + one.samples[:1]] == [{shop: None}] * 2
        with pytest.raises(DataError, match=r'no segment "tin"\. Did you mean "tiny"'):
            result.explain("a", "b", segment="tin")
        with pytest.raises(DataError, match=r"`exclude`.*may leave it out"):
            result.explain("a", "d")


@pytest.mark.parametrize(
    ("options", "rule", "reason"),
    [
        ({"min_count": 3}, "I1 I2 > I5", "Its count, 2, is under `min_count=3`."),
        ({"min_support": 0.4}, "I1 > I5", "Its count, 2, is under 4, which `min_support=0.4` asks for."),
        ({"top_itemsets": 3}, "I1 > I5", "Its count, 2, is under 4, where the search for the `top_itemsets` ended."),
        ({"min_confidence": 0.6}, "I2 > I1", "Its confidence, 0.571429, is under `min_confidence=0.6`."),
        ({"min_lift": 1}, "I1 > I2", "Its lift, 0.857143, is under `min_lift=1`."),
        ({"max_p": 0.5}, "I1 > I2", "Its fisher_p_adjusted, 1, is over `max_p=0.5`."),
        ({"drop_redundant": True}, "I1 I5 > I2", "Its improvement, 0, is not above 0, as `drop_redundant` asks."),
        ({"min_length": 3}, "I1 > I2", "It has 2 items, under `min_length=3`."),
        ({"max_length": 2}, "I1 I5 > I2", "It has 3 items, over `max_length=2`."),
        ({"max_consequent": 1}, "I5 > I1 I2", "Its consequent has 2 items, over `max_consequent=1`."),
        ({"consequent": "I1"}, "I1 > I2", 'The result was mined with `consequent`, which does not allow "I2".'),
        ({"containing": "I5"}, "I1 > I2", "It has none of the items that `containing` names."),
        ({"closed_per_item": 2}, "I1 > I2", "`closed_per_item` makes no rules."),
    ],
)
def test_an_absent_rule_names_what_it_missed(options, rule, reason):
    with sqlminer.mine(NINE_BASKETS, **{"min_count": 2, **options}) as result:
        [table] = result.explain(*(side.split() for side in rule.split(">"))).tables
    assert (table.in_result, table.missed, table.disagreement) == (False, [reason], None)


def test_every_rule_is_either_in_the_result_or_has_a_reason(duck):
    baskets = random_baskets(5, 40, "abcd")
    options = {"min_count": 4, "min_confidence": 0.4, "drop_redundant": True}
    duck.load_baskets("lines", baskets)
    result, answer = sqlminer.mine("lines", db=duck.db, **LONG, **options), Answer(baskets, **options)
    assert answer.rules
    for right in "abcd":
        others = sorted(set("abcd") - {right})
        for left in (*itertools.combinations(others, 1), *itertools.combinations(others, 2)):
            [table] = result.explain(left, right, samples=0).tables
            assert cells(table) == by_hand(baskets, left, right)
            assert table.in_result == ((left, (right,)) in answer.rules) != bool(table.missed)


def test_labels_and_ancestors_in_files():
    options = {"item_table": DATASETS / "grocery_products.csv", "level": ["sku", "category"], "label": "product"}
    products = pandas.read_csv(options["item_table"]).set_index("product")
    with sqlminer.mine(
        DATASETS / "grocery_lines.csv", basket="order_id", item="sku", max_length=2, **options
    ) as result:
        explanation = result.explain(products.sku["nappies"], "baby wipes")
        assert (explanation.antecedent, explanation.tables[0].in_result) == (["nappies"], True)
        assert duckdb.connect().execute(explanation.sql).fetchall() == [cells(explanation.tables[0])]
        assert "is an ancestor of" in str(result.explain("nappies", f"category={products.category['nappies']}"))


def test_a_frame_is_named_in_the_select():
    frame = pandas.DataFrame({"basket": [1, 1, 2], "item": [10, 20, 10]})
    explanation = sqlminer.mine(frame, **LONG, min_count=1).explain(10, 20)
    assert "frame_1" in explanation.notes[0]
    assert duckdb.connect().register("frame_1", frame).execute(explanation.sql).fetchall() == [(1, 1, 0, 0)]


def test_bad_questions():
    result = sqlminer.mine(baskets_of("ab x2"))
    with pytest.raises(UsageError, match="both sides"):
        result.explain("a", ["a", "b"])
    with pytest.raises(UsageError, match="each side"):
        result.explain([], "a")
    with pytest.raises(UsageError, match="without `segment_by`"):
        result.explain("a", "b", segment="north")
    with pytest.raises(DataError, match='no item "c"'):
        result.explain("a", "c")


def test_the_command_fails_when_the_source_disagrees(tmp_path):
    source, db = tmp_path / "baskets.txt", tmp_path / "shop.duckdb"
    source.write_text("1 2\n1 2\n1 3\n")
    command("mine", source, "--min-count", 2, "--db", db, "--into", "aff")

    def explain(item):
        done = command("explain", "aff", "--db", db, "--antecedent", 1, "--consequent", item)
        return done.exit_code, next(line for line in done.stdout.splitlines() if "the result" in line)

    assert explain(2) == (0, "In the result, with these counts.")
    assert explain(3) == (0, "Not in the result. Its count, 1, is under --min-count 2.")
    source.write_text("1 2\n1 3\n1 3\n")
    for item, start in [(2, "In the result, but there with count 2"), (3, "Not in the result, though")]:
        assert explain(item)[0] == 1 and explain(item)[1].startswith(start)
