"""Each miner's route from a DuckDB table of (basket, item) rows to itemsets and rules.

Run as a program, this times one miner on one workload, so that each has a process and a peak memory of its own.
A route yields twice: when its input is converted, and when the job is done. Then it returns what it found.
"""

import json
import re
import sys
import time
import warnings
from pathlib import Path

import duckdb
from workloads import Workload, connect

_MOST_RUNS, _ENOUGH_SECONDS = 5, 6


def sqlminer(db, work, total):
    import pyarrow.compute

    import sqlminer

    yield
    options = {"min_count": work.min_count, "min_confidence": work.min_confidence, "max_length": work.max_length}
    with sqlminer.mine("lines", db=db, basket="basket", item="item", max_rules=10**12, **options) as result:
        itemsets = result.itemsets.unordered().to_arrow()
        rules = result.rules.unordered().to_arrow() if work.min_confidence else None
    yield
    found = {"itemsets": len(itemsets), "counts": pyarrow.compute.sum(itemsets["count"]).as_py()}
    if rules is not None:
        sizes = pyarrow.compute.list_value_length(rules["consequent"]).to_pylist()
        counts = [count for size, count in zip(sizes, rules["count"].to_pylist(), strict=True) if size == 1]
        found |= {"rules": len(rules), "one-item rules": len(counts), "counts of one-item rules": sum(counts)}
    return found


def pyfim(db, work, total):
    """It gives itemsets or rules, not both. Where rules are wanted, only that call is timed."""
    import fim

    baskets = _as_lists(db)
    yield
    if work.min_confidence:
        confidence = work.min_confidence * 100
        rules = fim.fpgrowth(baskets, "r", -work.min_count, conf=confidence, zmin=2, report="abhscl", mode="o")
        yield
        return {"one-item rules": len(rules), "counts of one-item rules": sum(rule[2] for rule in rules)}
    itemsets = fim.fpgrowth(baskets, "s", -work.min_count, report="as")
    yield
    # It leaves out the sets of just those items that are in every basket.
    everywhere = len(set(baskets[0]).intersection(*baskets))
    return {"itemsets": len(itemsets) + 2**everywhere - 1}


def rusket(db, work, total):
    import rusket

    # In one chunk: by default it cuts the rows every ten million, and a basket on the cut counts as two.
    frame = db.sql("FROM lines").df()
    matrix, names = rusket.from_transactions_csr(frame, "basket", "item", chunk_size=len(frame))
    del frame
    yield
    itemsets = rusket.fpgrowth(matrix, min_support=_support(work, total), column_names=names)
    return (yield from _finish(itemsets, rusket.association_rules, work, total))


def mlxtend(db, work, total):
    import pandas
    from mlxtend.frequent_patterns import association_rules, fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    baskets, encoder = _as_lists(db), TransactionEncoder()
    matrix = encoder.fit_transform(baskets, sparse=True)
    frame = pandas.DataFrame.sparse.from_spmatrix(matrix, columns=list(map(str, encoder.columns_)))
    yield
    itemsets = fpgrowth(frame, min_support=_support(work, total), use_colnames=True)
    return (yield from _finish(itemsets, association_rules, work, total))


def fastapriori(db, work, total):
    import fastapriori

    frame = db.sql("FROM lines").df()
    yield
    thresholds = {"min_support": _support(work, total), "min_confidence": work.min_confidence}
    rules = fastapriori.find_associations(frame, "basket", "item", k=2, sorted_by=None, **thresholds)
    yield
    return {"rules": len(rules)}


def _as_lists(db):
    return [items for (items,) in db.sql("SELECT list(item) FROM lines GROUP BY basket").fetchall()]


def _support(work, total):
    """Half a basket below the count, since several miners round the boundary wrongly."""
    return (work.min_count - 0.5) / total


def _finish(itemsets, association_rules, work, total):
    # Likewise a hair below: they divide two rounded supports.
    threshold = (work.min_confidence or 0) - 1e-12
    rules = association_rules(itemsets, total, min_threshold=threshold) if work.min_confidence else None
    yield
    found = {"itemsets": len(itemsets), "counts": int((itemsets["support"] * total).round().sum())}
    return found if rules is None else found | {"rules": len(rules)}


def _once(route, db, work):
    total = db.sql("SELECT count(DISTINCT basket) FROM lines").fetchall()[0][0]
    steps = route(db, work, total)
    started = time.perf_counter()
    next(steps)
    converted = time.perf_counter()
    next(steps)
    ended = time.perf_counter()
    try:
        next(steps)
    except StopIteration as stop:
        return {"seconds": ended - started, "mining": ended - converted, "found": stop.value}


def measure(miner, path, work):
    warnings.simplefilter("ignore")
    route, warm = globals()[miner], duckdb.connect()
    warm.execute("CREATE TABLE lines AS SELECT b AS basket, i AS item FROM range(9) b(b), range(4) i(i) WHERE i <= b")
    _once(route, warm, Workload("warm-up", 2, 0.5, work.max_length))
    db = connect(path)
    runs = [_once(route, db, work)]
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])  # not inherited
    while len(runs) < _MOST_RUNS and sum(run["seconds"] for run in runs) < _ENOUGH_SECONDS:
        runs.append(_once(route, db, work))
    return min(runs, key=lambda run: run["seconds"]) | {"peak": peak}


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], Path(sys.argv[2]), Workload(*json.loads(sys.argv[3])))))
