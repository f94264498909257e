"""Distinct values stay apart, one value stays one, and a basket stays whole."""

import datetime
import io

import pandas
import pytest
from helpers import itemsets_of
from source_helpers import read, write
from storing import LONG

import sqlminer

BIG = 89014103211118510720


@pytest.mark.parametrize(
    ("text", "options", "baskets"),
    [
        (f'{{"b":{BIG},"i":"a"}}\n{{"b":{BIG + 1},"i":"b"}}\n', {"basket": "b", "item": "i"}, [["a"], ["b"]]),
        (f'{{"i":[{BIG},{BIG + 1}]}}\n', {}, [[str(BIG), str(BIG + 1)]]),
        (f"[{BIG},{BIG + 1}]\n[7]\n", {}, [["7"], [str(BIG), str(BIG + 1)]]),
        ('{"b":1,"i":"10-11-12"}\n{"b":1,"i":"10-11-13"}\n', {"basket": "b", "item": "i"}, [["10-11-12", "10-11-13"]]),
    ],
)
def test_json_values_keep_their_spelling(tmp_path, text, options, baskets):
    assert read(write(tmp_path, text, "data.jsonl"), **options).baskets == baskets


@pytest.mark.parametrize(
    ("one", "other", "where"),
    [
        (BIG, BIG + 1, f"c = '{BIG}'"),
        (BIG, BIG + 1, f"c = {BIG}"),
        (BIG, BIG + 1, f"c < {BIG + 1}"),
        (BIG**2, BIG**2 + 1, f"c IN ('{BIG**2}')"),
        ("1.10", "1.1", "c = '1.10'"),
        ("1.10", "1.1", "'1.1' <> \"c\""),
        ("1e3", "1000", "c NOT IN ('1000')"),
        ("10.5", "9.5", "c > 10 AND c <> '11'"),
    ],
)
def test_a_filter_keeps_values_apart(tmp_path, one, other, where):
    path = write(tmp_path, f"b,i,c\n1,a,{one}\n2,b,{other}\n")
    assert read(path, basket="b", item="i", where=where).baskets == [["a"]]


def test_a_column_that_would_have_to_be_both_text_and_a_number_is_refused(tmp_path):
    with pytest.raises(sqlminer.DataError, match="compared with text and also used as a number"):
        read(write(tmp_path, "b,i\n1,1.10\n2,1.1\n"), basket="b", item="i", where="i = '1.10' AND i > 0")


def test_a_renamed_segment_keeps_its_spelling(tmp_path):
    path = write(tmp_path, "b,i,c\n1,a,1.10\n2,b,1.1\n")
    assert set(read(path, basket="b", item="i", segment_by="code=c").segments) == {("1.10",), ("1.1",)}


@pytest.mark.parametrize(("odd", "items"), [(1.4, {1, 1.4}), ("1x", {"1", "1x"}), (BIG, {"1", str(BIG)})])
def test_one_odd_object_in_a_pandas_column(odd, items):
    column = pandas.Series([1] * 25_013 + [odd] + [1] * 25_000, dtype=object)
    baskets = read(pandas.DataFrame({"basket": range(len(column)), "item": column}), **LONG).baskets
    assert {item for basket in baskets for item in basket} == items


def test_whole_numbers_in_float_columns_are_the_same_items(tmp_path):
    frame = pandas.read_csv(io.StringIO("101,102,\n102,,\n103,101,102\n"), header=None)
    assert read(frame, layout="baskets").baskets == [[101, 102], [101, 102, 103], [102]]
    frame.rename(columns=str).to_parquet(tmp_path / "padded.parquet")
    assert read(tmp_path / "padded.parquet", layout="baskets").baskets[1] == ["101", "102", "103"]


@pytest.mark.parametrize("floats_in", ["lines", "item table"])
def test_a_float_code_finds_its_row_of_the_item_table(quick_engine, floats_in):
    line, row = (float, int) if floats_in == "lines" else (int, float)
    quick_engine.load("lines", [(1, line(101)), (1, line(102)), (2, None)], ["basket", "item"])
    quick_engine.load("products", [(row(101), "tea", "drink"), (row(102), "jam", "food")], ["item", "name", "kind"])
    options = {**LONG, "db": quick_engine.db, "item_table": "products"}
    assert sorted(read("lines", label="name", **options).labels.values()) == ["jam", "tea"]
    assert read("lines", level="kind", **options).baskets == [[], ["drink", "food"]]
    assert read("lines", exclude=101, **LONG, db=quick_engine.db).baskets == [[], [102]]


ORDERS = [(1, "tea", "web", "paid"), (1, "jam", None, None), (2, "tea", "pos", "due"), (2, "bun", "", None)]


@pytest.mark.parametrize(
    ("options", "segments"),
    [
        ({}, {"web": [["jam", "tea"]], "pos": [["bun", "tea"]], None: [["egg"]]}),
        ({"where": "item <> 'tea'"}, {"web": [["jam"]], "pos": [["bun"]], None: [["egg"]]}),
        ({"where_basket": "state = 'paid'"}, {"web": [["jam", "tea"]]}),
    ],
)
def test_a_segment_on_only_some_lines_holds_for_the_basket(engine, options, segments):
    engine.load("lines", [*ORDERS, (3, "egg", None, None)], ["basket", "item", "channel", "state"])
    found = read("lines", db=engine.db, **LONG, segment_by="channel", **options)
    assert found.segments == {(name,): baskets for name, baskets in segments.items()} and not found.notes


def test_baskets_whose_lines_disagree_are_counted(quick_engine):
    quick_engine.load("lines", [*ORDERS, (1, "egg", "pos", None)], ["basket", "item", "channel", "state"])
    assert "split between them: 1." in read("lines", db=quick_engine.db, **LONG, segment_by="channel").notes


@pytest.mark.parametrize("values", [(b"\xff", b"b"), (0.5, 2.0), [datetime.datetime(2025, 1, d) for d in (1, 2)]])
def test_an_item_of_any_type_can_be_named_as_it_is_shown(values):
    one, other = values
    for name in (one, str(one)):
        result = sqlminer.mine([[one, other]] * 2, consequent=name)
        assert [(rule.antecedent, rule.consequent) for rule in result.rules] == [([other], [one])]
        assert result.explain(other, name).tables[0].in_result
        assert itemsets_of(sqlminer.mine([[one, other]] * 2, exclude=name)) == {(other,): 2}


def test_a_name_that_a_rare_item_shares_means_the_one_that_is_shown(quick_engine):
    rows = [(basket, *line) for basket in range(3) for line in ((1, "Milk"), (2, "Tea"))] + [(9, 3, "Milk")]
    quick_engine.load("lines", rows, ["basket", "item", "name"])
    options = {**LONG, "db": quick_engine.db, "label": "name"}
    with sqlminer.mine("lines", **options, consequent="Milk") as result:
        assert [rule.consequent_text for rule in result.rules] == ["Milk"]
        assert result.explain("Tea", "Milk").tables[0].both_sides == 3
    assert read("lines", **options, exclude="Milk").baskets == [[], [2], [2], [2]]
