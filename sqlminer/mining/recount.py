"""Counting itemsets that are already known, on other baskets than they were found in."""

from sqlminer.mining.counting import Counter
from sqlminer.sql import Script, Table


def recount(script: Script, counter: Counter, sets: Table, depth: int) -> Table:
    """Columns id and count for `sets` (id, length, parent, item), which must include all their own subsets."""
    recounts: list[Table] = []
    parents = None
    for length in range(1, depth + 1):
        level = script.table(f"recount_{length}", "levels/to_recount", sets=sets, length=length)
        if parents is None:
            counts = counter.count_items()
        else:
            counts = counter.count_given_pairs(level) if length == 2 else counter.count(length, level, parents)
        recounts.append(
            script.table(f"recounts_{length}", "levels/recounted", length=length, sets=level, counts=counts)
        )
        script.drop(counts)
        parents = level
    return script.view("recounts", "levels/all_recounted", tables=recounts)
