"""closed_per_item, against the definition and against Mahout's published examples."""

import random

import duckdb
import pytest
from brute_force import count_all, least_count
from helpers import baskets_of, random_baskets

import sqlminer
from sqlminer.mining import per_item


def expected_patterns(baskets, most, min_count=None, min_support=None, containing=None):
    least = least_count(len(baskets), min_support, min_count)
    counts = {items: count for items, count in count_all(baskets).items() if items and count >= least}
    everything = sorted({item for items in counts for item in items})
    closed = [
        (list(items), count)
        for items, count in counts.items()
        if all(counts.get(tuple(sorted({*items, more}))) != count for more in everything if more not in items)
    ]
    closed.sort(key=lambda pattern: (-pattern[1], -len(pattern[0]), pattern[0]))
    return [
        (item, rank, *pattern)
        for item in everything
        if not containing or item in containing
        for rank, pattern in enumerate([pattern for pattern in closed if item in pattern[0]][:most], 1)
    ]


def mine(warehouse, **options):
    return sqlminer.mine("lines", db=warehouse.db, basket="basket", item="item", **options)


def patterns_of(source, **options):
    with sqlminer.mine(source, **options) as result:
        return list(map(tuple, result.item_patterns))


@pytest.mark.parametrize("seed", range(24))
def test_random_baskets(duck, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(per_item, "_AT_ONCE", rng.choice([1, 2, 50]))
    baskets = random_baskets(seed, count=rng.choice([None, None, 400]))
    most = rng.choice([1, 2, 3, 5, 10, 25])
    options = rng.choice([{"min_count": rng.randint(1, 4)}, {"min_support": 0.15}])
    if rng.random() < 0.3:
        options["containing"] = rng.sample(sorted({item for basket in baskets for item in basket}), 2)
    duck.load_baskets("lines", baskets)
    with mine(duck, closed_per_item=most, **options) as result:
        assert list(map(tuple, result.item_patterns)) == expected_patterns(baskets, most, **options)


def test_segments_and_basket_counts_equal_separate_runs(engine):
    rng = random.Random(1)
    baskets = random_baskets(3, count=90)
    stores, times = [rng.choice(["N", "S", None]) for _ in baskets], [rng.choice([0, 1, 1, 5]) for _ in baskets]
    engine.load_baskets("lines", baskets, store=stores, times=times)
    options = {"segment_by": "store", "min_baskets": 1, "basket_count": "times"}
    with mine(engine, closed_per_item=4, min_support=0.1, **options) as result:
        found = list(map(tuple, result.item_patterns))
    rows = list(zip(baskets, stores, times, strict=True))
    assert found == [
        (store, *row)
        for store in ("N", "S", None)
        for row in expected_patterns([b for b, s, n in rows if s == store for _ in range(n)], 4, min_support=0.1)
    ]
    assert engine.objects() == {"lines"}


def test_mahouts_own_example():
    found = {}
    baskets = baskets_of("ABDE; ABCDE; ABCE; ABD; D; BD; ADE; BC")
    for item, _, items, count in patterns_of(baskets, closed_per_item=100, min_count=3):
        found.setdefault(item, []).append(f"{''.join(items)}{count}")
    assert {item: " ".join(patterns) for item, patterns in found.items()} == {
        "A": "A5 AB4 AD4 AE4 ABD3 ABE3 ADE3",
        "B": "B6 AB4 BD4 ABD3 ABE3 BC3",
        "C": "BC3",
        "D": "D6 AD4 BD4 ABD3 ADE3",
        "E": "AE4 ABE3 ADE3",
    }


def test_the_mahout_tutorial(data):
    rows = patterns_of(data / "marketbasket.csv.gz", closed_per_item=10, min_count=2)
    counts = {}
    for item, _, _, count in rows:
        counts.setdefault(item, []).append(count)
    assert len(counts) == 303
    assert counts["Hair Conditioner"] == [80, 42, 42, 39, 38, 36, 35, 34, 32, 32]
    assert counts["Apple Soda"] == [9, 8, 6, 6, 6, 6, 6, 5, 5, 5]


def test_labels_and_storing(quick_engine):
    lines = [(1, 7, "tea"), (1, 8, "jam"), (2, 7, "tea"), (2, 8, "jam"), (3, 7, "tea")]
    quick_engine.load("lines", lines, ["basket", "item", "name"])
    mine(quick_engine, closed_per_item=2, label="name", containing="tea", into="patterns").close()
    with sqlminer.load("patterns", db=quick_engine.db) as result:
        rows = list(map(tuple, result.item_patterns))
        assert rows == [(7, 1, [7], 3, "tea", "tea"), (7, 2, [7, 8], 2, "tea", "tea, jam")]
        with pytest.raises(sqlminer.UsageError, match="has no rules"):
            result.rules  # noqa: B018


def test_a_saved_script_is_right_on_other_data_or_fails(duck):
    duck.load_baskets("lines", baskets_of("ab x3; a; b"))
    with mine(duck, closed_per_item=9, min_count=1) as result:
        script, select = result.script, result.item_patterns.sql
    like = baskets_of("xy x2; y x4; yz")
    duck.load_baskets("lines", like)
    assert duck.db.cursor().execute(f"{script}{select}").fetchall() == expected_patterns(like, 9, 1)
    duck.load_baskets("lines", baskets_of("a; ab; abc; abcd; ac; ad; abd; acd"))
    with pytest.raises(duckdb.Error, match="more rounds"):
        duck.db.cursor().execute(script)


def test_a_compiled_script_has_every_round(duck):
    baskets = random_baskets(5, count=60)
    duck.load_baskets("lines", baskets)
    script = sqlminer.compile("lines", dialect="duckdb", basket="basket", item="item", closed_per_item=6, min_count=2)
    assert duck.sql(script) == expected_patterns(baskets, 6, 2)


def test_an_empty_result_says_why():
    with sqlminer.mine(baskets_of("a; b; c"), closed_per_item=3) as result:
        assert result.item_patterns.to_arrow().column_names == ["item", "rank", "items", "count"]
        assert not len(result.item_patterns)
        assert "no item is in 2 baskets" in result.summary.notes[-1]


def test_the_guard_counts_patterns():
    baskets = baskets_of("ab x2; a; b")
    assert len(patterns_of(baskets, closed_per_item=5, max_itemsets=4)) == 4
    with pytest.raises(sqlminer.GuardError, match="at least 4 patterns"):
        patterns_of(baskets, closed_per_item=5, max_itemsets=3)


def test_several_levels_are_refused():
    with pytest.raises(sqlminer.UsageError, match="one `level`"):
        sqlminer.mine("lines.csv", closed_per_item=3, level=["sku", "category"])
