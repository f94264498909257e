"""Time sqlminer on PostgreSQL, in place and by extract, beside fetching the baskets for pyfim; on Spark beside MLlib's
FPGrowth; and on ClickHouse beside itself on DuckDB.

It starts a private PostgreSQL server, and a local Spark session for each miner, all with default settings. The job runs
from a table of (basket, item) rows to all itemsets and rules, fetched whole. Every answer is compared with DuckDB's.
"""

import argparse
import multiprocessing
import statistics
import sys
import warnings
from functools import partial
from pathlib import Path

import pyarrow.parquet
import workloads
from features import heading, timed
from peers import print_row

import sqlminer

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from databases.postgres import Postgres, running_postgres
from databases.spark import running_spark

CONFIDENCE = 0.5
_ON_POSTGRES = {"shop": (300_000, 300), "aisles": (200_000, 400), "till": (150_000, 100), "wholesale": (200_000, 400)}
#: The baskets and the count threshold of each table. All but retail have 1.5 to 3 million rows.
TABLES = {
    "postgres": _ON_POSTGRES,
    "extract": _ON_POSTGRES,
    "spark": {"retail": (workloads.BASKETS, 89), "shop": (300_000, 300)},
}


def with_sqlminer(db, source, count, **options):
    options = {"basket": "basket", "item": "item", "min_count": count, "min_confidence": CONFIDENCE} | options
    with sqlminer.mine(source, db=db, **options) as result:
        return result.itemsets.unordered().to_arrow(), result.rules.unordered().to_arrow()


def with_mllib(spark, source, count):
    from pyspark.ml.fpm import FPGrowth

    baskets = spark.sql(f"SELECT collect_set(item) AS items FROM {source} GROUP BY basket")
    # A partition for each core: with Spark's default of 200, FPGrowth is many times slower on one machine.
    baskets = baskets.repartition(spark.sparkContext.defaultParallelism).cache()
    model = FPGrowth(minSupport=(count - 0.5) / baskets.count(), minConfidence=CONFIDENCE).fit(baskets)
    # Its frames are lazy, and the rules would otherwise mine everything again.
    itemsets = model.freqItemsets.cache()
    found = itemsets.withColumnRenamed("freq", "count").toArrow(), model.associationRules.toArrow()
    spark.catalog.clearCache()
    return found


def contents(itemsets, rules):
    def as_sets(table, column):
        return map(frozenset, table[column].to_pylist())

    return (
        dict(zip(as_sets(itemsets, "items"), itemsets["count"].to_pylist(), strict=True)),
        set(zip(as_sets(rules, "antecedent"), as_sets(rules, "consequent"), strict=True)),
    )


def with_pyfim(db, source, count):
    """It gives only rules with one item on the right."""
    import fim

    baskets = [items for (items,) in db.execute(f"SELECT array_agg(item) FROM {source} GROUP BY basket", binary=True)]
    return fim.fpgrowth(baskets, "r", -count, conf=CONFIDENCE * 100, zmin=2, report="abhscl", mode="o")


def on_postgres(tables, extract=False):
    heading("PostgreSQL" + ", extracted" * extract, "rows", "sqlminer, s", "lists fetched for pyfim, s", "speed")
    ratios = []
    with running_postgres() as server, server.connect(autocommit=True) as db:
        for table, (path, count) in tables.items():
            rows = pyarrow.parquet.read_table(path)
            db.execute(f"VACUUM ANALYZE {Postgres(db).load(table, rows)}")
            ours, found = timed(partial(with_sqlminer, server.url(), table, count, extract=extract), 2)
            theirs, rules = timed(partial(with_pyfim, db, table, count), 2)
            expected = contents(*with_sqlminer(None, path, count))
            if contents(*found) != expected or len(rules) != sum(len(right) == 1 for _, right in expected[1]):
                sys.exit(f"The answers differ on {table}.")
            ratios.append(theirs / ours)
            print_row(f"{table} {count}", f"{len(rows):,}", f"{ours:.1f}", f"{theirs:.1f}", f"{ratios[-1]:.2f}x")
    print_row("geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.2f}x")


def in_new_session(route, path, count):
    """The seconds of a first run and of a second, for which Java has compiled its code, and what they found."""
    warnings.simplefilter("ignore", FutureWarning)
    with running_spark("local[*]", "6g", java_options="") as spark:
        spark.read.parquet(str(path)).createOrReplaceTempView("lines")
        (first, _), (second, found) = (timed(lambda: route(spark, "lines", count)) for _ in range(2))
    return first, second, contents(*found)


def on_spark(tables):
    heading("Spark", "run in its session", "sqlminer, s", "MLlib, s", "speed")
    # MLlib makes only rules with one item on the right.
    ours = partial(with_sqlminer, max_consequent=1)
    for table, (path, count) in tables.items():
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            runs = [pool.apply(in_new_session, (route, path, count)) for route in (ours, with_mllib)]
        if any(found != contents(*ours(None, path, count)) for *_, found in runs):
            sys.exit(f"The answers differ on {table}.")
        for which, one, other in zip(("first", "second"), *runs, strict=False):
            print_row(f"{table} {count}", which, f"{one:.1f}", f"{other:.1f}", f"{other / one:.1f}x")


def on_clickhouse(seed):
    """On the large set. Each engine has the table in its own storage."""
    from chdb.session import Session

    heading("ClickHouse", "ClickHouse, s", "DuckDB, s", "time against DuckDB")
    ratios = []
    for workload in (each for each in workloads.GROUPS["large"] if workloads.is_at_hand(each.table)):
        path = workloads.parquet(workload.table, seed)
        mine = partial(with_sqlminer, source="lines", count=workload.min_count, min_confidence=workload.min_confidence)
        with Session() as session:
            session.query(
                f"CREATE TABLE lines ENGINE = MergeTree ORDER BY () AS SELECT * FROM file('{path}') "
                "SETTINGS schema_inference_make_columns_nullable = 0; OPTIMIZE TABLE lines FINAL"
            )
            ours, found = timed(partial(mine, session), 2)
        with workloads.connect(path) as connection:
            theirs, expected = timed(partial(mine, connection), 2)
        if contents(*found) != contents(*expected):
            sys.exit(f"The answers differ on {workload}.")
        ratios.append(ours / theirs)
        print_row(workload, f"{ours:.1f}", f"{theirs:.1f}", f"{ratios[-1]:.2f}x")
    print_row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="*", default=[*TABLES, "clickhouse"], help=", ".join([*TABLES, "clickhouse"]))
    parser.add_argument("--seed", type=int, default=1, help="of the generated tables")
    parser.add_argument(
        "--scale", type=int, default=1, help="times as many baskets, at the same support; on PostgreSQL"
    )
    arguments = parser.parse_args()
    for engine in arguments.engines:
        if engine == "clickhouse":
            on_clickhouse(arguments.seed)
            continue
        scale = arguments.scale if TABLES[engine] is _ON_POSTGRES else 1
        tables = {
            table: (workloads.parquet(table, arguments.seed, baskets * scale), count * scale)
            for table, (baskets, count) in TABLES[engine].items()
            if workloads.is_at_hand(table)
        }
        {"postgres": on_postgres, "extract": partial(on_postgres, extract=True), "spark": on_spark}[engine](tables)


if __name__ == "__main__":
    main()
