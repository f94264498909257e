"""Time sqlminer beside other miners, check that the answers agree, and print Markdown tables."""

import argparse
import json
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path
from statistics import geometric_mean

from workloads import GROUPS, is_at_hand, parquet

NATIVE = ("pyfim", "rusket", "fastapriori")
PEERS = {
    "large": ("pyfim", "rusket"),
    "classic": ("pyfim", "rusket", "mlxtend"),
    "pairs": ("fastapriori",),
    "variants": ("pyfim", "rusket"),
}


def run(miner, work, seed):
    program = Path(__file__).with_name("miners.py")
    command = [sys.executable, program, miner, parquet(work.table, seed), json.dumps(astuple(work))]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()[-1])


def cell(result):
    mining = f" ({result['mining']:.2f})" if result["seconds"] - result["mining"] > 0.001 else ""
    return f"{result['seconds']:.2f} s{mining}, {result['peak'] / 2**20:.2f} GB"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def compare(group, peers, seed):
    """Print one group's table, and return the disagreements."""
    native = [peer for peer in peers if peer in NATIVE]
    rivals = {"fastest native": native} if native else {}
    rivals |= {peer: [peer] for peer in peers if peer not in NATIVE}
    headings = [f"speed vs {name}" for name in rivals] + ["memory vs leanest native"] * bool(native)
    print(f"\n{group}: time (without conversion), peak memory\n")
    print_row("workload", "itemsets", "rules", "sqlminer", *peers, *headings)
    print_row(*["---"] * (4 + len(peers) + len(headings)))
    all_ratios, disagreements = [], []
    for work in (work for work in GROUPS[group] if is_at_hand(work.table)):
        ours, theirs = run("sqlminer", work, seed), {peer: run(peer, work, seed) for peer in peers}
        ratios = [min(theirs[peer]["seconds"] for peer in some) / ours["seconds"] for some in rivals.values()]
        if native:
            ratios.append(ours["peak"] / min(theirs[peer]["peak"] for peer in native))
        all_ratios.append(ratios)
        found = ours["found"]
        sizes = [f"{found[name]:,}" if name in found else "" for name in ("itemsets", "rules")]
        print_row(work, *sizes, cell(ours), *map(cell, theirs.values()), *(f"{ratio:.2f}x" for ratio in ratios))
        disagreements += [
            f"{work}: {peer} has {value:,} {name}, sqlminer {found[name]:,}"
            for peer, result in theirs.items()
            for name, value in result["found"].items()
            if value != found[name]
        ]
    means = (f"{geometric_mean(column):.2f}x" for column in zip(*all_ratios, strict=True))
    print_row("geometric mean", *[""] * (3 + len(peers)), *means)
    return disagreements


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=["large", "classic", "pairs"], help=", ".join(GROUPS))
    parser.add_argument("--seed", type=int, default=1, help="for the generated tables")
    parser.add_argument("--alone", action="store_true", help="leave the peers out")
    arguments = parser.parse_args()
    disagreements = [
        each
        for group in arguments.groups
        for each in compare(group, () if arguments.alone else PEERS[group], arguments.seed)
    ]
    if disagreements:
        sys.exit("\nThe answers differ:\n" + "\n".join(disagreements))
    if not arguments.alone:
        print("\nThe answers agree.")


if __name__ == "__main__":
    main()
