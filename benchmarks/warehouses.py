"""Time sqlminer on PostgreSQL beside the textbook joins, and on Spark beside MLlib's FPGrowth.

    python benchmarks/warehouses.py [postgres] [spark] [--table NAME] [--seed N]

It starts a private PostgreSQL server and a local Spark session, both with default settings. The job runs from a table
of (basket, item) rows to all itemsets and rules, fetched as Arrow tables. Every answer is compared with DuckDB's.
"""

import argparse
import statistics
import sys
import time
import warnings
from pathlib import Path

import pyarrow.parquet
import workloads

import sqlminer

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from databases import Warehouse, running_postgres, running_spark

CONFIDENCE = 0.5
#: The count threshold of each table.
COUNTS = {"retail": 89, "t10i4d100k": 100, "shop": 300}
SHOP_BASKETS = 300_000
FIRST_TABLE_RUNS = 3
TABLES = {"postgres": ("retail", "t10i4d100k", "shop"), "spark": ("retail", "shop")}


def parquet(table, seed):
    return workloads.shop(SHOP_BASKETS, seed) if table == "shop" else workloads.parquet(table)


def with_sqlminer(db, source, count, **options):
    options |= {"basket": "basket", "item": "item", "min_count": count, "min_confidence": CONFIDENCE}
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


def compare(engine, table, path, peer, routes, **options):
    """Time sqlminer's route and the peer's, check both, and return how many times faster sqlminer was."""
    seconds = []
    for route in routes:
        started = time.perf_counter()
        found = route()
        seconds.append(time.perf_counter() - started)
        if contents(*found) != contents(*with_sqlminer(None, path, COUNTS[table], **options)):
            sys.exit(f"{engine} and DuckDB disagree on {table}.")
    ours, theirs = seconds
    cells = [engine, table, COUNTS[table], *(f"{len(each):,}" for each in found), f"{ours:.1f}", peer, f"{theirs:.1f}"]
    print("|", " | ".join(map(str, cells)), f"| {theirs / ours:.1f}x |", flush=True)
    return theirs / ours


def on_postgres(tables, seed):
    with running_postgres() as server, server.connect(autocommit=True) as db:

        def ratio(table):
            path, count = parquet(table, seed), COUNTS[table]
            db.execute(f"VACUUM ANALYZE {Warehouse('postgres', db).load(table, pyarrow.parquet.read_table(path))}")
            routes = lambda: with_sqlminer(db, table, count), lambda: with_sqlminer(db, table, count, counting="joins")
            return compare("PostgreSQL", table, path, "joins", routes)

        ratios = {table: ratio(table) for table in tables}
    if {"retail", "t10i4d100k"} <= ratios.keys():
        mean = statistics.geometric_mean([ratios["retail"], ratios["t10i4d100k"]])
        print(f"| PostgreSQL | geometric mean of retail and t10i4d100k | | | | | joins | | {mean:.1f}x |")


def on_spark(tables, seed):
    with running_spark("local[*]", "6g", java_options="") as spark:

        def routes(table, path):
            spark.read.parquet(str(path)).createOrReplaceTempView(table)
            count = COUNTS[table]
            # MLlib makes only rules with one item on the right.
            return lambda: with_sqlminer(spark, table, count, max_consequent=1), lambda: with_mllib(spark, table, count)

        for table in tables:
            path = parquet(table, seed)
            # Java compiles its code as it goes, so the first table shows both a new session and a warm one.
            for run in range(1, FIRST_TABLE_RUNS + 1) if table == tables[0] else [None]:
                engine = f"Spark, run {run}" if run else "Spark"
                compare(engine, table, path, "MLlib", routes(table, path), max_consequent=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engines", nargs="*", help="postgres, spark or, by default, both")
    parser.add_argument("--table", choices=TABLES["postgres"], action="append", help="only this table")
    parser.add_argument("--seed", type=int, default=1, help="of the generated shop table")
    arguments = parser.parse_args()
    if unknown := set(arguments.engines) - TABLES.keys():
        parser.error(f"unknown engine: {unknown.pop()}")
    warnings.simplefilter("ignore", FutureWarning)
    print("| engine | table | min count | itemsets | rules | sqlminer, s | peer | peer, s | faster by |")
    print("|---" * 9 + "|")
    for engine in arguments.engines or TABLES:
        tables = list(filter(workloads.is_at_hand, arguments.table or TABLES[engine]))
        {"postgres": on_postgres, "spark": on_spark}[engine](tables, arguments.seed)


if __name__ == "__main__":
    main()
