import inspect

import pytest

import sqlminer
from sqlminer.options import Options


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"min_support": 2}, r"use `min_count`. For 2%, write 0.02"),
        ({"min_support": 0}, "above 0"),
        ({"min_support": float("nan")}, "a fraction"),
        ({"min_support": "0.1"}, "a fraction"),
        ({"min_count": 0.01}, "use `min_support`"),
        ({"min_count": True}, "a whole number"),
        ({"min_confidence": 50}, "For 50%, write 0.5"),
        ({"min_lift": -1}, "from 0 up"),
        ({"min_suport": 0.1}, 'Did you mean "min_support"'),
        ({"counting": "join"}, 'Did you mean "joins"'),
        ({"measures": ["jacard"]}, 'Did you mean "jaccard"'),
        ({"min_length": 3, "max_length": 2}, "is above"),
        ({"itemset_kind": "maximal"}, "depends on the count"),
        ({"max_length": 1}, "two or more items"),
        ({"closed_per_item": 3, "min_lift": 2}, "`min_lift` cannot apply"),
        ({"replace": True}, "without `into`"),
        ({"min_baskets": 5}, "without `segment_by`"),
        ({"min_length": 4, "max_antecedent": 1, "max_consequent": 1}, "No rule"),
        ({"memory_limit": "plenty"}, "memory_limit"),
    ],
)
def test_a_senseless_question_is_refused_with_advice(options, advice):
    with pytest.raises(sqlminer.UsageError, match=advice):
        sqlminer.mine([["a"]], **options)


def test_a_bare_value_is_a_list_of_one():
    options = Options(basket="order id", containing=7, bins={"age": [16, 60], "hours": 4, "pay": [9]})
    assert (options.basket, options.containing, options.bins) == (
        ("order id",),
        ("7",),
        ("age=16,60", "hours=4", "pay=9,"),
    )


def test_names_may_be_written_as_a_header_line():
    assert Options(names="age, job").names == Options(names=["age", "job"]).names == ("age", "job")


def test_every_option_is_a_visible_keyword():
    assert list(inspect.signature(sqlminer.mine).parameters) == [
        "source",
        *(option.name for option in Options.declared()),
    ]


def test_the_database_address_is_never_shown():
    assert "secret" not in repr(Options(db="postgresql://me:secret@/shop", min_count=2))
