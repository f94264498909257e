"""Threads that share a result or a connection, and programs that change the source during a run."""

from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from helpers import NINE_BASKETS, itemsets_of, random_baskets
from storing import LONG

import sqlminer
from sqlminer.api import mine_with
from sqlminer.options import Options


def test_threads_that_read_one_result_get_their_own_rows(quick_engine):
    quick_engine.load_baskets("lines", random_baskets(5, 80))
    with sqlminer.mine("lines", db=quick_engine.db, **LONG, min_count=3) as result:
        items = [row.items[0] for row in result.itemsets if row.length == 1]
        jobs = [lambda item=item: result.recommend([item]).fetch() for item in items]
        jobs += [lambda count=count: result.rules.where(f"count = {count}").fetch() for count in range(3, 9)]
        jobs += [lambda: len(result.rules), lambda: list(result.itemsets), lambda: result.evaluate("lines").fetch()]
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(lambda job: job(), jobs * 4))
        assert together == [job() for job in jobs] * 4


def test_threads_that_mine_on_one_connection_take_turns(quick_engine):
    quick_engine.load_baskets("lines", NINE_BASKETS)

    def mine(count):
        with sqlminer.mine("lines", db=quick_engine.db, **LONG, min_count=count) as result:
            return len(result.itemsets)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(mine, [1, 2, 4, 7] * 2)) == [19, 13, 6, 1] * 2
    assert quick_engine.objects() == {"lines"}


def at_each_statement(source, reset, change, stride=1, **options):
    """The result, or the error, of a run for each moment at which the source may change."""
    heard = []
    reset()
    mine_with(source, Options(**LONG, **options), heard.append).close()
    for moment in range(0, len(heard), stride):
        reset()
        steps = iter(range(len(heard) + 999))
        try:
            yield mine_with(source, Options(**LONG, **options), lambda _, s=steps, m=moment: next(s) == m and change())
        except sqlminer.DataError as error:
            yield error


def lines(baskets):
    return f"SELECT * FROM generate_series(1, {baskets}) AS x(basket), generate_series(1, 2) AS y(item)"


@pytest.mark.parametrize("ending", ["parquet", "csv"])
def test_a_file_that_is_replaced_gives_one_version_or_an_error(tmp_path, ending):
    path, draft = tmp_path / f"lines.{ending}", tmp_path / f"draft.{ending}"

    def write(baskets):
        duckdb.connect().execute(f"COPY ({lines(baskets)}) TO '{draft}'")
        draft.replace(path)

    outcomes = list(at_each_statement(path, lambda: write(5), lambda: write(10), min_count=2, max_length=2))
    assert "changed while it was being read" in str(outcomes[1])
    for result in (each for each in outcomes if not isinstance(each, Exception)):
        assert (result.summary.rows_read, result.summary.baskets, *itemsets_of(result).values()) == (10, 5, 5, 5, 5)


@pytest.mark.parametrize("options", [{"min_count": 2}, {"top_itemsets": 5, "where": "item > 0"}])
def test_rows_that_are_inserted_are_in_every_number_or_in_none(quick_engine, options):
    quick_engine.load_baskets("lines", [[1, 2]] * 5)
    quick_engine.load_baskets("more", [[1, 2]] * 50)
    seen = set()
    for result in at_each_statement(
        "lines",
        lambda: quick_engine.sql("DELETE FROM lines WHERE basket >= 5"),
        lambda: quick_engine.sql("INSERT INTO lines SELECT basket + 5, item FROM more"),
        quick_engine.stride,
        # A Spark session remembers a table's files, and would not see what another one changes.
        db=quick_engine.db if quick_engine.name == "spark" else quick_engine.another(),
        max_length=2,
        **options,
    ):
        with result:
            seen.add((result.summary.rows_read, result.summary.baskets, *itemsets_of(result).values()))
    assert (10, 5, 5, 5, 5) in seen and seen <= {(10, 5, 5, 5, 5), (110, 55, 55, 55, 55)}
