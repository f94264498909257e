"""Writes how-it-works.md from a real run, so that its SQL and its tables are true."""

import re
from pathlib import Path

import duckdb

import sqlminer

PAGE = Path(__file__).with_name("how-it-works.md")
NINE_BASKETS = PAGE.parents[1] / "datasets" / "nine_baskets.csv"

TEXT = """\
# How it works

This page follows Han and Kamber's nine baskets through Apriori, with the SQL that ran on DuckDB and the tables that it
made. Work tables are shown without their prefix. `python docs/make_how_it_works.py` writes the page from a real run.

```python
import sqlminer

result = sqlminer.mine("datasets/nine_baskets.csv", min_count=2, min_confidence=0.6, counting="joins")
assert len(result.itemsets) == 13
```

`counting="joins"` is the textbook form. The default differs only in [how it counts](#counting-with-bitmaps).

## Reading

Any source becomes `lines`, a row for each item of each basket. Here they are, gathered by basket:

{baskets}

N and the threshold live in a table, so the script is right on other data too. Without `segment_by` there is one
segment. Items are numbered from the commonest, and `members` is the lines with those numbers.

{rows[segments]}

{rows[items]}

{sql[members]}

## Level 1

{sql[sets_1]}

A set is stored as its `parent`, the set without its last item, and that `item`. It runs from its rarest item to its
commonest. In the tables below, the column in brackets is added for the reader.

{rows[sets_1]}

## Level 2

Every two frequent items are a candidate, so pairs are counted straight from a self-join.

{sql[sets_2]}

Six of the ten possible pairs reach a count of 2. An id is the set's length followed by its place in a fixed order.

{rows[sets_2]}

## Level 3

From here on, each level has the same three steps: a self-join, an anti-join and a GROUP BY.

{sql[joined_3]}

{sql[candidates_3]}

Because sets start from their rarest item, the join makes only two candidates here, and neither is pruned.

{sql[sets_3]}

{rows[sets_3]}

## Level 4

The two triples have different parents, so the join gives nothing, and {{I1, I2, I3, I5}} is never counted. The search
ends with a check, which makes a saved script fail on data that would need another level.

{check}

`subsets` then links each set to all the sets that are one item shorter. Rules, closed sets and the items' names all
come from it.

{sql[subsets]}

## Rules

Rules are a recursive view. Each row of `subsets` is a rule with one item in the consequent, and each step moves one
more item across.

{sql[splits]}

Further views add the measures and, last, the names. These are the rules from the two triples:

{rules}

## Counting with bitmaps

The joins meet a row for each parent and each basket of its rarest item, which outgrows the data itself. By default,
candidates are joined and pruned in one statement, and a set's baskets are kept as bits, many to a number.
With a bit for each basket:

{bitmaps}

A candidate's baskets are its parent's bitmap AND its last item's, and its count is a GROUP BY over the set bits.

- With few items that meet often, each item has a bitmap over all baskets.
- With many items that rarely meet, pairs are counted from each basket's list of items. A pair's bitmap then covers only
  the baskets of its rarer item.
- Where a few long baskets hold most of the pairs, they are counted the first way, and the rest the second.
- Equal baskets are merged, and their number is carried as a scale beside the bits.
- A set may be in the very same baskets as one of its subsets, its *twin*. Its supersets then need no counting: each is
  as common as its rarest subset.

[Architecture](architecture.md#counting) says how the path is chosen, and `--save-sql` shows the one
that your data took.
"""


def markdown(columns, rows):
    def line(cells):
        return "| " + " | ".join(", ".join(cell) if isinstance(cell, list) else str(cell) for cell in cells) + " |"

    return "\n".join([line(columns), "|" + "---|" * len(columns), *map(line, rows)])


class Replay:
    """Replays a script, and keeps each statement and the table that it made."""

    def __init__(self, script):
        self.sql, self.tables, connection = {}, {}, duckdb.connect()
        prefix = re.search("sqlminer_[0-9a-f]{8}_", script)[0]
        for statement in re.sub(r"-- ====.*\n", "", script).split(";\n\n"):
            connection.execute(statement)
            made = re.search(r"^CREATE .* (sqlminer_[0-9a-f]{8}_(\w+)) AS$", statement, re.MULTILINE)
            if made:
                self.tables[made[2]] = connection.sql(f"FROM {made[1]} ORDER BY ALL").to_arrow_table().to_pylist()
            if made or "sqlminer: " in statement:
                self.sql[made[2] if made else "check"] = f"```sql\n{statement.replace(prefix, '')};\n```"

    def shown(self, name, *columns):
        rows = self.tables[name]
        if "parent" not in columns:
            return markdown(columns, [[row[column] for column in columns] for row in rows])
        return markdown([*columns, "(items)"], [[*(row[c] for c in columns), self.items_of(row)] for row in rows])

    def items_of(self, row):
        sets = {each["id"]: each for name, rows in self.tables.items() if name.startswith("sets_") for each in rows}
        [value] = [item["value"] for item in self.tables["items"] if item["id"] == row["item"]]
        return [*(self.items_of(sets[row["parent"]]) if row["parent"] in sets else []), value]


def page():
    with sqlminer.mine(NINE_BASKETS, min_count=2, min_confidence=0.6, counting="joins") as result:
        triples = result.rules.where("len(antecedent) + len(consequent) = 3")
        rules = [[rule.antecedent, rule.consequent, rule.count, rule.confidence] for rule in triples]
        replay = Replay(result.script)

    baskets = {}
    for line in replay.tables["lines"]:
        if line["item"]:
            baskets.setdefault(line["basket"], []).append(line["item"])

    def bitmap(*items):
        bits = "".join("01"[set(items) <= set(basket)] for basket in baskets.values())
        return [" AND ".join(items), f"`{bits}`", bits.count("1")]

    rows = {f"sets_{length}": replay.shown(f"sets_{length}", "id", "parent", "item", "count") for length in (1, 2, 3)}
    rows |= {
        "segments": replay.shown("segments", "id", "baskets", "min_count", "status"),
        "items": replay.shown("items", "id", "segment", "value"),
    }
    return TEXT.format(
        sql=replay.sql,
        check=replay.sql["check"],
        rows=rows,
        baskets=markdown(["basket", "items"], baskets.items()),
        rules=markdown(["antecedent", "consequent", "count", "confidence"], rules),
        bitmaps=markdown(["set", "baskets 1 to 9", "count"], [bitmap("I1"), bitmap("I2"), bitmap("I1", "I2")]),
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
