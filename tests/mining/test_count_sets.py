"""Known itemsets are counted on any lines, and in groups, as a brute force counts them."""

import random
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest
from helpers import force_plan, random_baskets

from sqlminer.backends import connect
from sqlminer.lines import Lines
from sqlminer.mining import count_sets, mine_lattice
from sqlminer.options import Options
from sqlminer.sql import Table


def check(engine, seed, counting, by):
    rng, baskets = random.Random(seed), random_baskets(seed, 60)
    facts = [(rng.choice("ns"), rng.randint(1, 3), rng.choice([1, 2, 3]), rng.choice("xy")) for _ in baskets]
    rows = [(number, item, *facts[number]) for number, each in enumerate(baskets) for item in each]
    engine.load("lines", rows, ["basket", "item", "segment_1", "weight", "band", "till"])
    lines = Lines(Table("lines", "lines"), segment_names=("store",), weighted=True)
    options = Options(db=engine.db, min_count=6, max_length=4, segment_by="store", min_baskets=1)
    with closing(connect(options)) as runner, runner.working():
        lattice, _ = mine_lattice(runner, lines, options, {})
        sets = {}
        for row in runner.fetch(
            f"SELECT e.id, i.segment_1, i.value FROM {lattice.subsets} AS e JOIN {lattice.items} AS i ON i.id = e.item"
        ):
            sets.setdefault((row.id, row.segment_1), set()).add(row.value)
        later = replace(lines, table=runner.view("later", "SELECT * FROM lines WHERE basket >= 20"))
        found = runner.fetch(f"SELECT * FROM {count_sets(runner, lattice, later, by, counting)}")
    counts = Counter()
    for (id, store), items in sets.items():
        for number, (own, weight, *group) in list(enumerate(facts))[20:]:
            if own == store and items <= set(baskets[number]):
                counts[id, *group[: len(by)]] += weight
    assert Counter(map(tuple, found)) == Counter((*key, count) for key, count in counts.items()) != {}


@pytest.mark.parametrize("by", [(), ("band",), ("band", "till")])
@pytest.mark.parametrize("way", ["dense", "sparse", "split", "joins"])
def test_random_baskets(quick_engine, monkeypatch, way, by):
    force_plan(monkeypatch, way)
    check(quick_engine, f"{way}{by}", "joins" if way == "joins" else "auto", by)


@pytest.mark.spark
@pytest.mark.parametrize("counting", ["auto", "joins"])
def test_on_spark(spark, counting):
    check(spark, 1, counting, ("band",))
