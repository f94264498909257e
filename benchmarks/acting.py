"""Time `closed_per_item`, and `recommend` and `evaluate` on a million baskets, each fetched in full.

python benchmarks/acting.py
"""

import time

import workloads

import sqlminer

KEYS = {"basket": "basket", "item": "item"}


def timed(title, job):
    started = time.perf_counter()
    rows = len(job().unordered().to_arrow())
    print(f"| {title} | {rows:,} | {time.perf_counter() - started:.2f} |", flush=True)


def patterns(name, source, **options):
    def job():
        return sqlminer.mine(source, closed_per_item=10, **options).item_patterns

    timed(f"closed_per_item=10, {name}, count {options['min_count']:,}", job)


def act(db, min_count):
    with sqlminer.mine("lines", db=db, min_count=min_count, min_confidence=0.5, **KEYS) as result:
        rules, cart = f"{len(result.rules):,} rules", result.rules.limit(1).fetch()[0].antecedent
        timed(f"recommend, top 5 for a million baskets, {rules}", lambda: result.recommend(baskets="carts", top=5))
        timed(f"recommend, one cart after that, {rules}", lambda: result.recommend(cart))
        timed(f"evaluate on a million baskets, {rules}", lambda: result.evaluate("carts"))


def main():
    print("| job | rows | seconds |\n|---|---|---|")
    patterns("marketbasket.csv", workloads.SHARED / "data" / "marketbasket.csv.gz", min_count=2)
    with workloads.connect(workloads.parquet("retail")) as db:
        patterns("retail", "lines", db=db, min_count=2, **KEYS)
    with workloads.connect(workloads.shop()) as db:
        db.execute("CREATE TABLE carts AS FROM lines WHERE basket % 3 = 0")
        for min_count in (3000, 300):
            act(db, min_count)
        patterns("shop", "lines", db=db, min_count=300, **KEYS)


if __name__ == "__main__":
    main()
