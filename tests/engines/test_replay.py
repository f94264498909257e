"""The saved script runs without sqlminer. On changed data it is right, or it fails loudly."""

import contextlib
import re

import pytest
import sqlglot
from brute_force import Answer
from helpers import NINE_BASKETS, baskets_of, random_baskets

import sqlminer


class ReplayFailed(Exception):
    pass


def saved_script(warehouse, baskets, **options):
    warehouse.load_baskets("lines", baskets)
    with sqlminer.mine("lines", db=warehouse.db, basket="basket", item="item", **options) as result:
        return result.script


def replay(warehouse, script, server=None):
    """The itemsets and the rules, with their counts, as a bare client reads them after the script."""
    prefix = re.search(r"sqlminer_[0-9a-f]{8}", script)[0]
    join = "array_join" if warehouse.name == "spark" else "array_to_string"
    reading = (
        f"SELECT 'found/' || {join}(items, ' ') || '//' || count FROM {prefix}_itemsets UNION ALL "
        f"SELECT 'found/' || {join}(antecedent, ' ') || '/' || {join}(consequent, ' ') || '/' || count "
        f"FROM {prefix}_rules"
    )
    if warehouse.name == "postgres":
        ran = server.psql(warehouse.url, script + reading)
        if ran.returncode:
            raise ReplayFailed(ran.stderr)
        return sorted(line for line in ran.stdout.splitlines() if line.startswith("found/"))
    if warehouse.name == "spark":
        warehouse.sql("SET spark.sql.shuffle.partitions = 2")  # only to save time
    try:
        for statement in script.split(";\n\n") if warehouse.name in ("spark", "snowflake") else [script]:
            warehouse.sql(statement)
    except Exception as error:
        with contextlib.suppress(Exception):
            warehouse.sql("ROLLBACK")
        raise ReplayFailed(str(error)) from error
    return sorted(line for (line,) in warehouse.sql(reading))


def expected(baskets, **options):
    answer = Answer(baskets, **options)
    return sorted(
        [f"found/{' '.join(items)}//{count}" for items, count in answer.itemsets.items()]
        + [f"found/{' '.join(x)}/{' '.join(y)}/{rule['count']}" for (x, y), rule in answer.rules.items()]
    )


@pytest.fixture
def server(request):
    return request.getfixturevalue("postgres_server") if "postgres" in request.node.callspec.id else None


def test_replay_on_more_baskets(engine, server):
    """N, and with it the count threshold, comes from the new data."""
    script = saved_script(engine, baskets_of("ab x3; ac x2; c"), min_support=0.3)
    assert all(not isinstance(tree, sqlglot.exp.Command) for tree in sqlglot.parse(script, engine.name))
    changed = baskets_of("ab x2; bd x7; c x4; []")
    engine.load_baskets("lines", changed)
    assert replay(engine, script, server) == expected(changed, min_support=0.3)


def test_replay_fails_if_it_needs_another_level(engine, server):
    script = saved_script(engine, baskets_of("a; b"), min_count=2)
    engine.load_baskets("lines", NINE_BASKETS)
    with pytest.raises(ReplayFailed, match="sqlminer: the data now"):
        replay(engine, script, server)


@pytest.mark.parametrize("options", [{"min_count": 3}, {"min_count": 3, "counting": "joins"}, {"top_itemsets": 9}])
def test_replay_on_the_same_data(quick_engine, server, options):
    baskets = random_baskets(3, 60)
    assert replay(quick_engine, saved_script(quick_engine, baskets, **options), server) == expected(baskets, **options)


@pytest.mark.parametrize("seed", range(6))
def test_replay_on_other_data_is_never_wrong(quick_engine, server, seed):
    options = [{"min_support": 0.15}, {"top_itemsets": 6}][seed % 2]
    script = saved_script(quick_engine, random_baskets(seed, 40), **options)
    changed = random_baskets(seed + 100, 50)
    quick_engine.load_baskets("lines", changed)
    try:
        found = replay(quick_engine, script, server)
    except ReplayFailed as failure:
        assert "sqlminer: " in str(failure)
    else:
        assert found == expected(changed, **options)
