"""Sources other than delimited text and tables: Parquet, JSON, workbooks, ARFF, stdin and Python objects."""

import datetime
import subprocess
import sys

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
from mlxtend.preprocessing import TransactionEncoder
from source_helpers import read, write

from sqlminer import DataError, UsageError

BASKETS = [[], ["jam", "tea"], ["tea"]]
LINES = {"order": [1, 1, 2, 3], "item": ["tea", "jam", "tea", None]}
KEYS = {"basket": "order", "item": "item"}


def onehot_frame(sparse):
    encoder = TransactionEncoder().fit(BASKETS)
    matrix = encoder.transform(BASKETS, sparse=sparse)
    make = pandas.DataFrame.sparse.from_spmatrix if sparse else pandas.DataFrame
    return make(matrix, columns=encoder.columns_)


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (lambda: pandas.DataFrame(LINES), KEYS),
        (lambda: pandas.DataFrame(LINES).astype("category"), KEYS),
        (lambda: pandas.DataFrame(LINES).set_index("order"), KEYS),
        (lambda: polars.DataFrame(LINES), KEYS),
        (lambda: polars.LazyFrame(LINES), KEYS),
        (lambda: pyarrow.table(LINES), KEYS),
        (lambda: pyarrow.table(LINES).to_reader(), KEYS),
        (lambda: duckdb.connect().from_arrow(pyarrow.table(LINES)), KEYS),
        (lambda: onehot_frame(sparse=False), {}),
        (lambda: onehot_frame(sparse=True), {}),
        (lambda: onehot_frame(sparse=False).astype(float).replace(0, numpy.nan), {}),
        (lambda: pandas.DataFrame({"id": [1, 2, 3], "cart": BASKETS}), {}),
        (lambda: pandas.Series(BASKETS), {}),
        (lambda: polars.Series(BASKETS), {}),
        (lambda: pyarrow.array(BASKETS), {}),
        (lambda: (set(basket) for basket in BASKETS), {}),
        (lambda: [("tea", "jam", "tea"), ["tea", None, ""], [float("nan")]], {}),
    ],
)
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_python_sources(make, options):
    assert read(make(), **options).baskets == BASKETS


def test_items_from_python_keep_their_type():
    assert read([[10, 2], numpy.array([2])]).baskets == [[2], [2, 10]]
    assert read([[datetime.date(2024, 1, 2)]]).baskets == [[datetime.date(2024, 1, 2)]]


def test_a_relation_is_read_on_its_own_connection():
    with duckdb.connect() as connection:
        assert read(connection.from_arrow(pyarrow.table(LINES)), db=connection, **KEYS).baskets == BASKETS


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["tea", "jam"], "Basket 1 is 'tea', not a list"),
        ([["tea"], 3], "Basket 2"),
        ([["tea", 1]], "int, str"),
        ([[1, 2.5]], "whole numbers and fractions"),
        ([[["tea"]]], "not single values"),
        (numpy.eye(2, dtype=bool), "one-hot"),
    ],
)
def test_things_that_are_not_baskets_are_refused(source, message):
    with pytest.raises(DataError, match=message):
        read(source)


@pytest.mark.parametrize("source", [{"a": ["tea"]}, 3, None])
def test_things_that_are_no_source_are_refused(source):
    with pytest.raises(UsageError, match="Cannot mine"):
        read(source)


def test_a_long_parquet_file_is_read_in_place(tmp_path):
    pyarrow.parquet.write_table(pyarrow.table(LINES), tmp_path / "lines.parquet")
    found = read(tmp_path / "lines.parquet", **KEYS, where='"order" IN (1, 2, 3)')
    assert (found.baskets, found.summary.rows_left_out) == (BASKETS, {"no item": 1})
    assert "TEMPORARY TABLE" not in found.script


@pytest.mark.parametrize(
    ("source", "where", "copied"),
    [("lines", None, False), ("lines", "random() < 2", True), ("lines_view", None, True), ("FROM lines", None, True)],
)
def test_only_what_cannot_change_is_read_in_place(duck, source, where, copied):
    duck.load("lines", pyarrow.table(LINES))
    duck.sql("CREATE VIEW lines_view AS FROM lines")
    found = read(source, db=duck.db, **KEYS, where=where)
    assert (found.baskets, "TEMPORARY TABLE" in found.script) == (BASKETS, copied)


@pytest.mark.parametrize(
    ("text", "options", "baskets"),
    [
        ('{"id": 1, "cart": ["tea ", "jam"]}\n{"id": 2, "cart": ["tea"]}\n\n{"id": 3}\n', {}, BASKETS),
        ('["tea", "jam"]\n["tea"]\n[]\n', {}, BASKETS),
        ('[["tea", "jam"], ["tea"], []]', {}, BASKETS),
        ('[{"order": 1, "item": "7A"},\n {"order": 1, "item": 7}]', KEYS, [["7", "7A"]]),
        ("[1, 2]\n[2]\n", {}, [[1, 2], [2]]),
    ],
)
def test_json(tmp_path, text, options, baskets):
    assert read(write(tmp_path, text, "data.jsonl"), **options).baskets == baskets


def test_damaged_json_names_the_line(tmp_path):
    with pytest.raises(DataError, match=r"not valid JSON.*line [23]"):
        read(write(tmp_path, '{"cart": ["a"]}\n{"cart": ["a"\n{"cart": []}\n', "data.jsonl"))


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def test_a_workbook_with_a_title_and_an_empty_sheet(tmp_path):
    day = datetime.date(2024, 2, 1)
    rows = [["Sales"], [], ["order", "item", "day"], [1, 7, day], [1, "007", day], [2, 7, day.replace(month=1)]]
    path = workbook(tmp_path / "sales.xlsx", Empty=[], Sales=rows)
    assert read(path, **KEYS, where="day >= '2024-01-15'").baskets == [["007", "7"]]


def test_a_cell_merged_downwards_belongs_to_each_of_its_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "sales.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("C2", ["order", "item"])
        sheet.merge_range("C3:C4", 1)
        sheet.write_column("D3", ["tea", "jam"])
    assert read(tmp_path / "sales.xlsx", **KEYS).baskets == [["jam", "tea"]]


def test_the_sheet_is_asked_for_where_two_have_data(tmp_path):
    path = workbook(tmp_path / "sales.xlsx", May=[["a", "b"], ["b"]], June=[["c"], ["d", "c"]])
    with pytest.raises(DataError, match=r"May, June.*sheet="):
        read(path)
    assert read(path, sheet="june").baskets == [["c"], ["c", "d"]]


DECLARATIONS = """% Weather
@RELATION weather
@attribute 'the sky' {clear, 'dark, grey'} % a comment
@attribute heat NUMERIC
@attribute play {yes,no}
@data
"""


@pytest.mark.parametrize(
    "rows",
    ["clear, 0, no\n% a comment\n'dark, grey',30,? % another\n\n", "{2 no}\n{0 'dark, grey', 1 30, 2 ?}\n"],
    ids=["dense", "sparse"],
)
def test_arff(tmp_path, rows):
    found = read(write(tmp_path, DECLARATIONS + rows, "weather.arff"), bins="heat=20,")
    assert found.baskets == [["heat=(-inf,20)", "play=no", "the sky=clear"], ["heat=[20,inf)", "the sky=dark, grey"]]
    assert found.summary.missing == {"play": 1}


def test_sparse_arff_of_flags_is_one_hot(tmp_path):
    text = "@relation r\n@attribute jam {0,1}\n@attribute tea {0,1}\n@data\n{0 1, 1 1}\n{1 1}\n{}\n"
    assert read(write(tmp_path, text, "carts.arff")).baskets == BASKETS


@pytest.mark.parametrize("rows", ["clear,1,no\nclear,1\n", "{0 clear}\n{3 1}\n", "clear,1,no\nclear,1,no,{5}\n"])
def test_an_arff_row_that_does_not_fit_is_named(tmp_path, rows):
    with pytest.raises(DataError, match="Line 8 "):
        read(write(tmp_path, DECLARATIONS + rows, "weather.arff"))


def test_standard_input():
    command = [
        sys.executable,
        "-c",
        "from sqlminer.__main__ import main; main()",
        "mine",
        "-",
        "--show=itemsets",
        "--format=csv",
    ]
    done = subprocess.run(command, input="1 2\n1 2\n1\n", capture_output=True, text=True, check=True)
    assert "3 rows of standard input" in done.stderr
    assert len(done.stdout.splitlines()) == 4


def test_a_missing_file_or_table_says_what_to_check(tmp_path, duck):
    write(tmp_path, "a,b\n", "baskets.csv")
    with pytest.raises(DataError, match=r"no file .*Did you mean .*baskets\.csv"):
        read(tmp_path / "basket.csv")
    with pytest.raises(DataError, match="If it is a table"):
        read("order_lines")
    with pytest.raises(DataError, match="Cannot read the table order_lines"):
        read("order_lines", db=duck.db)


def test_a_file_needs_duckdb(tmp_path, postgres):
    with pytest.raises(UsageError, match="PostgreSQL cannot read"):
        read(write(tmp_path, "1 2\n"), db=postgres.db)
