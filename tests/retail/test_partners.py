"""Offers beside each item and their backtest, against a brute force and on public data."""

import gzip
from collections import Counter, defaultdict
from itertools import permutations
from math import sqrt
from random import Random

import made_up
import pytest
from helpers import baskets_of, force_plan, random_baskets
from storing import LONG, command, part

import sqlminer
from sqlminer import DataError, UsageError

GROUPS = {item: "xyz"[place % 3] for place, item in enumerate("abcdefghijkl")}


def with_a_tail(seed, count=90):
    rng = Random(seed)
    return [[*basket, *rng.sample("ijklmnop", rng.random() < 0.3)] for basket in random_baskets(seed, count)]


def best_sellers(baskets):
    counts = Counter(item for basket in baskets for item in set(basket))
    return counts, sorted(counts, key=lambda item: (-counts[item], item))


def partners_of(baskets, most, least=5, may_offer=lambda item, other: True):
    (counts, ranked), pairs = best_sellers(baskets), Counter(p for each in baskets for p in permutations(set(each), 2))
    rows = []
    for item in sorted(counts):
        allowed = [other for other in ranked if may_offer(item, other)]
        others, sellers = [other for other in allowed if other != item], allowed[: most + 1]
        scores = {}
        for other in (each for each in others if pairs[item, each] >= least or each in sellers):
            both, by_chance = max(pairs[item, other], least), counts[item] * counts[other] / len(baskets)
            scores[other] = (
                both - sqrt(both * (1 - both / counts[item])) if pairs[item, other] >= least else 0,
                min(by_chance, both + 3 * sqrt(both)),
            )
        for rank, other in enumerate(sorted(scores, key=lambda each: -max(scores[each]))[:most], 1):
            both, basis = pairs[item, other], "pair" if scores[other][0] >= scores[other][1] else "popularity"
            lift = both * len(baskets) / (counts[item] * counts[other])
            rows.append((item, rank, other, both, pytest.approx(both / counts[item]), pytest.approx(lift), basis))
    return rows


def score(baskets, offers, own):
    trials = [(item, set(basket)) for basket in baskets if len(set(basket)) > 1 for item in set(basket)]
    taken = [len(basket.intersection(offers(item))) for item, basket in trials]
    made, covered = sum(len(offers(item)) for item, _ in trials), sum(item in own for item, _ in trials)
    return pytest.approx((len(trials), sum(map(bool, taken)) / len(trials), sum(taken) / made, covered / len(trials)))


def scores_of(relation):
    return {row.method: (row.trials, row.hit_rate, row.precision, row.coverage) for row in relation}


@pytest.mark.parametrize("way", ["dense", "sparse", "split", "joins"])
@pytest.mark.parametrize("seed", range(4))
def test_random_baskets(monkeypatch, seed, way):
    force_plan(monkeypatch, way)
    baskets, most, least = with_a_tail(seed), (1, 3, 5, 30)[seed], (None, 2, 9, None)[seed]
    with sqlminer.mine(baskets, partners=most, min_count=least, counting="joins" if way == "joins" else None) as result:
        assert result.partners.fetch() == partners_of(baskets, most, least or 5)
        assert result.verify()


def test_every_engine_stores_them_and_tries_them(engine):
    baskets = with_a_tail(7, 150)
    rows = [
        (number, item, "ns"[number % 2], 1 + number % 3, GROUPS.get(item))
        for number, each in enumerate(baskets)
        for item in each
    ]
    engine.load("lines", rows, ["basket", "item", "store", "times", "aisle"])
    options = {
        "partners": 3,
        "segment_by": "store",
        "basket_count": "times",
        "across": "aisle",
        "where": "basket < 100",
    }
    sqlminer.mine("lines", db=engine.db, **LONG, **options, into="offers").close()
    with sqlminer.load("offers", db=engine.db) as result:
        found, scores = result.partners.fetch(), result.backtest("lines", where="basket >= 100").fetch()
    for first, store in enumerate("ns"):
        earlier, later = (
            [baskets[number] for number in numbers[first::2] for _ in range(1 + number % 3) if baskets[number]]
            for numbers in (range(100), range(100, 150))
        )
        expected = partners_of(earlier, 3, may_offer=lambda item, other: GROUPS.get(item, item) != GROUPS.get(other))
        assert [row[1:8] for row in found if row[0] == store] == expected
        assert scores_of(row for row in scores if row[0] == store) == expected_scores(earlier, later, expected, 3)


def expected_scores(earlier, later, rows, most, serves_new=True):
    offers, ranked = defaultdict(list), best_sellers(earlier)[1]
    for item, _, partner, *_ in rows:
        offers[item].append(partner)
    return {
        "result": score(
            later,
            lambda item: (ranked if serves_new and item not in ranked else offers[item])[:most],
            {row[0] for row in rows if row[-1] == "pair"},
        ),
        "best_sellers": score(later, lambda item: [each for each in ranked if each != item][:most], ()),
    }


def test_a_best_seller_is_not_offered_beside_its_rival():
    with sqlminer.mine(baskets_of("m x400; o x100; oc x30"), partners=1) as result:
        assert [(row.item, row.partner) for row in result.partners.where("item = 'o'")] == [("o", "c")]


def test_the_sides_can_be_named():
    baskets = with_a_tail(2)
    with sqlminer.mine(baskets, partners=2, antecedent=["a", "m"], consequent=["a", "c", "k"]) as result:
        assert result.partners.fetch() == partners_of(baskets, 2, may_offer=lambda x, y: x in "am" and y in "ack")


@pytest.mark.parametrize("seed", range(3))
def test_rules_are_tried_by_what_recommend_gives(quick_engine, seed):
    earlier, later = with_a_tail(seed, 200)[:100], [*with_a_tail(seed, 200)[100:], ["a", "new"]]
    for name, baskets in (("earlier", earlier), ("later", later)):
        quick_engine.load(
            name, [(number, item) for number, each in enumerate(baskets) for item in each], ["basket", "item"]
        )
    with sqlminer.mine("earlier", db=quick_engine.db, **LONG, min_count=5, min_confidence=0.4) as result:
        offers = [(item, 0, row.item, "pair") for item in best_sellers(earlier)[1] for row in result.recommend(item)]
        assert scores_of(result.backtest("later", top=2)) == expected_scores(
            earlier, later, offers, 2, serves_new=False
        )


def test_among_several_levels_only_items_are_offered_and_tried(duck):
    rows = [(number, item, GROUPS[item]) for number, each in enumerate(baskets_of("ab x3; db; a")) for item in each]
    duck.load("lines", rows, ["basket", "item", "kind"])
    with sqlminer.mine("lines", db=duck.db, **LONG, level=["item", "kind"], min_count=2) as result:
        # d is rare, but its group leads to b. The best offer for b is a, which the fourth basket lacks.
        assert scores_of(result.backtest("lines", top=1))["result"] == (8, 7 / 8, 7 / 8, 1)


def test_a_stored_table_has_an_index_and_is_verified(postgres):
    postgres.load(
        "lines", [(number, item) for number, each in enumerate(with_a_tail(1)) for item in each], ["basket", "item"]
    )
    for _ in range(2):
        result = sqlminer.mine("lines", db=postgres.db, **LONG, partners=2, into="aff", replace=True)
    postgres.sql("SET enable_seqscan = off")
    assert "Index" in str(postgres.sql("EXPLAIN SELECT * FROM aff_partners WHERE item = 'a'")) and result.verify()
    postgres.sql(f"UPDATE {part(postgres, 'partners')} SET partner = 'p' WHERE item = 'a' AND rank = 1")
    assert result.verify().differences == {"partners": 1}


def test_saved_and_compiled_scripts_give_the_same_offers(duck):
    duck.load(
        "lines", [(number, item) for number, each in enumerate(with_a_tail(4)) for item in each], ["basket", "item"]
    )
    with sqlminer.mine("lines", db=duck.db, **LONG, partners=3) as result:
        for script in (result.script, sqlminer.compile("lines", **LONG, partners=3)):
            assert duck.db.cursor().execute(script).fetchall() == result.partners.fetch()


def test_trying_the_mined_baskets_gets_a_warning(duck, caplog):
    duck.load_baskets("lines", baskets_of("ab x9"))
    with sqlminer.mine("lines", db=duck.db, **LONG, partners=1, where="basket < 6") as result:
        result.backtest("lines", where="basket >= 6")
        assert "flatters" not in caplog.text
        result.backtest("lines")
        assert "flatters" in caplog.text


def test_refusals_and_an_empty_answer():
    with sqlminer.mine(baskets_of("ab x6"), partners=1) as result:
        with pytest.raises(UsageError, match="has 1 partners"):
            result.backtest(baskets_of("ab"), top=2)
        with pytest.raises(DataError, match="no basket of two or more"):
            result.backtest(baskets_of("a; b"))
        with pytest.raises(UsageError, match="has no rules"):
            result.view("rules")
    with pytest.raises(UsageError, match="`min_lift` cannot apply"):
        sqlminer.mine(baskets_of("ab"), partners=1, min_lift=2)
    with sqlminer.mine(baskets_of("a x3"), partners=1) as result:
        assert not len(result.partners) and "There are no partners" in str(result.summary)


def test_the_command_gives_a_verdict(tmp_path):
    (path := tmp_path / "baskets.csv").write_text("a,b\n" * 9 + "c,d\n" * 6)
    db = ["--db", str(tmp_path / "shop.duckdb")]
    assert not command("mine", str(path), "--layout", "baskets", "--partners", "1", "--into", "offers", *db).exit_code
    assert (
        "100.0% of trials, and best-sellers in 60.0%: 40.0 points"
        in command("backtest", "offers", str(path), *db).output
    )
    assert not command("mine", str(path), "--layout", "baskets", "--min-count", "9", "--into", "rules", *db).exit_code
    assert "does not beat them" in command("backtest", "rules", str(path), "--top", "1", *db).output


def test_online_retail_beats_best_sellers(data):
    path, number = data / "online_retail.csv.gz", "TRY_CAST(InvoiceNo AS INTEGER)"
    options = {"basket": "InvoiceNo", "item": "StockCode", "where": f"Quantity > 0 AND {number} < 570000"}
    with sqlminer.mine(path, **options, partners=5) as result:
        scores = scores_of(result.backtest(path, where=f"Quantity > 0 AND {number} BETWEEN 570000 AND 574999"))
    assert scores["result"][1] >= 0.695 and scores["best_sellers"][1] == pytest.approx(0.5, abs=0.002)


@pytest.mark.parametrize("name", ["retail", "groceries", "groceries_dataset"])
def test_little_signal_costs_little(data, name):
    source, options, earlier = (
        data / "groceries_dataset.csv.gz",
        {"basket": ["Member_number", "Date"], "item": "itemDescription"},
        "Date < '2015-07-01'",
    )
    if name == "retail":
        baskets = [
            line.split() for line in gzip.decompress((data / "retail.dat.gz").read_bytes()).decode().splitlines()
        ]
        source = made_up.lines_of(
            [n for n, each in enumerate(baskets) for _ in each], [i for each in baskets for i in each]
        )
        options, earlier = LONG, "basket < 70000"
    elif name == "groceries":
        source, options, earlier = made_up.public(data, name), LONG, "basket < 7800"
    with sqlminer.mine(source, **options, where=earlier, partners=5) as result:
        scores = scores_of(result.backtest(source, where=f"NOT ({earlier})"))
    assert scores["result"][1] >= scores["best_sellers"][1] - 0.015
