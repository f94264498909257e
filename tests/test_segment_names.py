"""A segment may have any name: everything then gives what it gives under a plain one, or refuses the name."""

import pytest
from helpers import NINE_BASKETS
from storing import LONG

import sqlminer

NAMES = "a y n x r s t id label name value segment segment_1 place place_in_segment item_text new_lift itemsets "
NAMES += "zhangs_metric representativity antecedent_support both_sides basket times_stored rules index order Count"


def everything(engine, name, into):
    """Each outcome by position, so that the name does not show in it."""
    jobs = {
        "rules": lambda result: result.rules.per_segment(3).fetch(),
        "per item": lambda result: result.rules.per_item(1).fetch(),
        "mlxtend": lambda result: result.rules.to_mlxtend().values.tolist(),
        "recommend": lambda result: result.recommend(baskets="lines", top=1).fetch(),
        "evaluate": lambda result: result.evaluate("lines").fetch(),
        "explain": lambda result: engine.sql(result.explain("I1", "I2").sql),
        "verify": lambda result: [result.verify().status],
        "rule_items": lambda result: sorted(engine.sql("SELECT * FROM aff_rule_items")) if into else [],
    }
    options = {"segment_by": {name: "shop"}, "min_baskets": 1, "min_count": 3, "into": into, "replace": bool(into)}
    with sqlminer.mine("lines", db=engine.db, **LONG, max_length=2, **options) as result:
        for title, job in jobs.items():
            try:
                yield title, [tuple(row) for row in job(result)]
            except sqlminer.UsageError as error:
                assert "a name of its own" in str(error)


@pytest.mark.parametrize("into", [None, "aff"])
def test_any_name_works_or_is_refused(quick_engine, into):
    quick_engine.load_baskets("lines", NINE_BASKETS * 2, shop=["north"] * 9 + ["south"] * 9)
    plain = dict(everything(quick_engine, "plain", into))
    for name in NAMES.split()[:: 1 if quick_engine.name == "duckdb" else 3]:
        try:
            found = dict(everything(quick_engine, name, into))
        except sqlminer.UsageError as error:
            assert name in ("item_text", "Count", *["label"] * bool(into)) and "a name of its own" in str(error)
        else:
            assert found.items() <= plain.items() and len(found) >= len(plain) - 1, name
