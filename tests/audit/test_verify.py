from pathlib import Path

import duckdb
import pandas
import pytest
from helpers import NINE_BASKETS, random_baskets
from storing import LONG, command, loaded, part, store

import sqlminer
from sqlminer import UsageError
from sqlminer.backends import find_dialect

DATASETS = Path(__file__).parents[2] / "datasets"
GROCERY = {"basket": "order_id", "item": "sku", "min_count": 40}
DAMAGE = {
    "a count": ("UPDATE {sets} SET count = count + 1 WHERE length = 3", "count is 3, but the recount gives 2"),
    "a lost itemset": (
        "DELETE FROM {sets} WHERE id = {last}",
        "items ['I1', 'I2', 'I5']: missing from the result",
    ),
    "an itemset twice": ("INSERT INTO {sets} SELECT * FROM {sets} WHERE length = 3", "in the result 2 times"),
    "a lost member": ("DELETE FROM {subsets} WHERE id = {last} AND item = 1", "itemsets"),
    "a link between sets": ("UPDATE {subsets} SET subset = 1 WHERE subset = 2", "Rows of rules that differ"),
    "a parent": ("UPDATE {sets} SET parent = 999 WHERE length = 2", "Rows of rules that differ"),
    "N": ("UPDATE {segments} SET baskets = 10", "baskets is 10, but the recount gives 9"),
    "an item": ("UPDATE {items} SET value = 'I9' WHERE value = 'I4'", "['I2', 'I9']: in the result, but not in the"),
    "a label": ("UPDATE {items} SET label = 'tea' WHERE value = 'I4'", "items_text is 'tea'"),
    "a view": ("DROP VIEW aff_rule_items", "rule_items is gone"),
}


def damage(engine, statement):
    parts = {name: part(engine, name) for name in ("sets", "subsets", "segments", "items")}
    engine.sql(statement.format(**parts, last=engine.sql(f"SELECT max(id) FROM {parts['sets']}")[0][0]))


@pytest.mark.parametrize("what", DAMAGE)
def test_damage_is_a_wrong_number(quick_engine, what):
    statement, finding = DAMAGE[what]
    quick_engine.load_baskets("lines", NINE_BASKETS)
    store(quick_engine.db)
    damage(quick_engine, statement)
    with loaded(quick_engine) as result:
        verification = result.verify()
    assert (verification.status, bool(verification)) == ("wrong", False)
    assert finding in str(verification)


def test_a_sound_result_is_verified_and_a_changed_source_is_told(engine):
    engine.load_baskets("lines", NINE_BASKETS)
    store(engine.db, max_length=2)
    objects = engine.objects()
    with loaded(engine) as result:
        # Other keys and another order, but the same baskets.
        engine.load_baskets("lines", NINE_BASKETS[::-1])
        verification = result.verify()
        assert verification.ok
        assert "11 frequent itemsets, and 4 border candidates" in str(verification)
        # Two baskets swap an item, which keeps every total.
        engine.load_baskets("lines", [["I1", "I2", "I4"], ["I2", "I5"], *NINE_BASKETS[2:]])
        verification = result.verify()
        assert verification.status == "source_changed"
        assert verification.differences["itemsets"] == 2
        assert engine.objects() == objects


def test_a_change_that_affects_no_number_or_removes_a_target(duck):
    duck.load_baskets("lines", NINE_BASKETS)
    store(duck.db, consequent="I4")
    duck.sql("INSERT INTO lines VALUES (1, 'rare')")
    assert "No number of the result is affected" in str(loaded(duck).verify())
    duck.sql("DELETE FROM lines WHERE item = 'I4'")
    assert loaded(duck).verify().status == "source_changed"


def test_a_result_that_was_replaced_meanwhile_is_not_called_wrong(duck):
    duck.load_baskets("lines", NINE_BASKETS)
    store(duck.db)
    earlier = loaded(duck)
    store(duck.db, replace=True, min_count=4)
    with pytest.raises(sqlminer.DataError, match="Load it again"):
        earlier.verify()


def test_without_a_usable_fingerprint_it_says_what_it_cannot_tell(duck):
    duck.load_baskets("lines", NINE_BASKETS)
    store(duck.db)
    duck.sql(f"UPDATE {part(duck, 'run')} SET fingerprint = 'another hash function:1'")
    for result in (loaded(duck), sqlminer.mine("lines", db=duck.db, **LONG, min_count=2)):
        duck.load_baskets("lines", NINE_BASKETS)
        assert result.verify()
        duck.load_baskets("lines", [["I1", "I2", "I4"], ["I2", "I5"], *NINE_BASKETS[2:]])
        assert result.verify().status == "differs"
        duck.load_baskets("lines", NINE_BASKETS[1:])
        assert "baskets: 9 then, 8 now" in str(result.verify())


@pytest.mark.parametrize(
    "options",
    [
        {"segment_by": "shop", "min_baskets": 5, "basket_count": "times", "measures": "all"},
        {"top_itemsets": 6, "containing": "b", "itemset_kind": "closed"},
        {"closed_per_item": 3, "segment_by": "shop", "min_baskets": 1, "basket_count": "times"},
        {"where": "basket > 4", "exclude": "c", "max_basket_size": 4, "max_p": 1},
    ],
)
def test_options_are_kept(quick_engine, options):
    columns = {"shop": ["n", "s", None] * 19 + ["tiny"] * 3, "times": [1, 2, 3, 0, 1] * 12}
    quick_engine.load_baskets("lines", random_baskets(3, 60), **columns)
    store(quick_engine.db, **options)
    with loaded(quick_engine) as result:
        assert len(result.view()) and result.verify()
        damage(quick_engine, "UPDATE {sets} SET count = count + 1 WHERE length = 2")
        assert result.verify().status == "wrong"


def test_labels_are_verified_too(quick_engine):
    rows = [(number, item, "tea" if item in "ab" else item) for number in range(3) for item in "ac"] + [(3, "b", "tea")]
    quick_engine.load("lines", rows, ["basket", "item", "name"])
    store(quick_engine.db, top_itemsets=1, label="name", containing="c")
    for label, status in [("tea", "verified"), ("tea (a)", "wrong"), ("jam", "wrong")]:
        damage(quick_engine, f"UPDATE {{items}} SET label = '{label}' WHERE value = 'a'")
        with loaded(quick_engine) as result:
            assert result.verify().status == status


def test_files_with_labels_and_a_hierarchy(duck):
    options = {"item_table": DATASETS / "grocery_products.csv", "level": ["sku", "category"], "label": "product"}
    with sqlminer.mine(
        DATASETS / "grocery_lines.csv", db=duck.db, into="aff", max_length=3, **GROCERY, **options
    ) as mined:
        assert mined.verify() and loaded(duck).verify()


def test_data_in_memory_must_be_given_again_once_stored(duck):
    frame = pandas.read_csv(DATASETS / "grocery_lines.csv")
    products = pandas.read_csv(DATASETS / "grocery_products.csv")
    assert sqlminer.mine(frame, db=duck.db, into="aff", item_table=products, label="product", **GROCERY).verify()
    with pytest.raises(UsageError, match="`source`"):
        loaded(duck).verify()
    with pytest.raises(UsageError, match="`item_table`"):
        loaded(duck).verify(source=frame)
    assert loaded(duck).verify(source=frame, item_table=products)
    with pytest.raises(UsageError, match="stream"):
        sqlminer.mine(iter(NINE_BASKETS)).verify()


def test_the_command_fails_on_damage(tmp_path):
    db = tmp_path / "shop.duckdb"
    command("mine", DATASETS / "nine_baskets.csv", "--min-count", 2, "--db", db, "--into", "aff")
    with duckdb.connect(db) as connection:
        [(run_id,)] = connection.execute("SELECT run_id FROM aff_run").fetchall()
        connection.execute(f"UPDATE {run_id}_stored_sets SET count = 3 WHERE length = 3")
    done = command("verify", "aff", "--db", db)
    assert (done.exit_code, done.stdout.split(":")[0]) == (1, "A number is wrong")


@pytest.mark.parametrize("measure", ["support", "confidence", "lift", "leverage", "conviction"])
def test_a_wrong_formula_is_found_though_the_recount_shares_it(quick_engine, monkeypatch, measure):
    macros = find_dialect(quick_engine.name)._templates.globals
    right = macros["measure"]
    monkeypatch.setitem(macros, "measure", lambda name: f"{1 + (name == measure)} * {right(name)}")
    quick_engine.load_baskets("lines", NINE_BASKETS)
    with sqlminer.mine("lines", db=quick_engine.db, **LONG, min_count=2, into="aff") as result:
        verification = result.verify()
    assert verification.status == "wrong" and f"  {measure} is " in str(verification)
