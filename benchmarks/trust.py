"""Count false findings on noise and true ones on planted links, time the findings, and print Markdown tables."""

import argparse
import sys
from functools import partial
from pathlib import Path

import workloads
from features import KEYS, heading, timed
from peers import print_row

import sqlminer

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
import made_up

SIGNIFICANT = {"max_p": 0.05, "min_confidence": 0}


def noise(seeds):
    sources = {
        f"{name}, swapped": (partial(made_up.swapped, made_up.public(workloads.DATA, name)), {})
        for name in filter(workloads.is_at_hand, ("groceries", "breadbasket_dms", "online_retail"))
    } | {
        "150 independent items, 2,000 baskets, count 2": (
            partial(made_up.independent, baskets=2000, items=150, commonest=0.1),
            {"min_count": 2, **SIGNIFICANT},
        ),
        "40 independent items, 500,000 baskets, count 100": (
            partial(made_up.independent, baskets=500_000, items=40),
            {"min_count": 100, **SIGNIFICANT},
        ),
        "10 independent columns, dummy-coded": (made_up.dummy_coded, {}),
    }
    heading(f"of {len(seeds)} seeds, those with any", "finding", "negative pair", "rule under max_p=0.05")
    for name, (make, options) in sources.items():
        alarms = dict.fromkeys(("findings", "negative_pairs", *["rules"] * bool(options)), 0)
        for seed in seeds:
            with sqlminer.mine(make(seed), **KEYS, **options) as result:
                alarms = {view: count + bool(len(result.view(view))) for view, count in alarms.items()}
        print_row(name, *alarms.values(), *[""] * (not options))


def planted(seeds):
    heading("planted, over 5 seeds", "strong groups", "found", "findings", "false")
    rows = []
    for seed in seeds[:5]:
        lines, groups = made_up.planted(seed)
        findings = sqlminer.mine(lines, **KEYS, min_count=100).findings.fetch()
        strong, found, false = made_up.score(lines, groups, findings)
        rows.append((len(strong), round(found * len(strong)), len(findings), round(false * len(findings))))
    print_row("60,000 baskets, count 100", *map(sum, zip(*rows, strict=True)))


def speed(seeds):
    heading("no threshold", "findings", "negative pairs", "mining, s", "findings after it, s", "against the mining")
    for table in filter(workloads.is_at_hand, ("groceries", "online_retail", "shop", "aisles", "till", "wholesale")):
        db = workloads.connect(workloads.parquet(table))
        mine = partial(sqlminer.mine, "lines", db=db, **KEYS)

        def rules(mine=mine):
            result = mine()
            result.rules.to_arrow()
            return result

        mining, result = timed(rules)
        with result:
            finding, found = timed(lambda result=result: result.findings.to_arrow())
            sizes = (f"{len(each):,}" for each in (found, result.negative_pairs))
            print_row(table, *sizes, f"{mining:.2f}", f"{finding:.2f}", f"{finding / mining:.1f}x")


def main():
    parts = {part.__name__: part for part in (noise, planted, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=100, help="the first of 20. The tests take those from 0")
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](range(arguments.seed, arguments.seed + 20))


if __name__ == "__main__":
    main()
