"""Real exports: the right baskets, or a refusal that names the cause and the option that gives them."""

import contextlib
import csv
import io
import json
import random
import re
import shlex
import sqlite3

import pytest
from source_helpers import read, write
from storing import command

import sqlminer
from sqlminer import DataError, UsageError

ITEMS = ["tea", "jam", "egg", "milk", "rice", "soap", "figs", "oats", "salt", "corn", "lime", "kale"]
_chance = random.Random(3)
ORDERS = {number: _chance.sample(ITEMS, _chance.choice([1, 2, 2, 3, 4])) for number in range(1, 61)}
RIGHT = sorted(map(sorted, ORDERS.values()))
#: Each line's order, its place in that order, and its item.
LINES = [(number, place, item) for number, items in ORDERS.items() for place, item in enumerate(items)]
LONG = {"basket": "order", "item": "item"}
BRIEF = {"min_count": 1, "max_length": 2}


def table(rows, header="", separator=","):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([*[header.split(",")] * bool(header), *rows])
    return text.getvalue()


def quantity(number, item):
    return [1, 1, 2, 3][(number + len(item)) % 4]


def matrix(yes=1, no=0):
    return [[number, *(yes if item in items else no for item in ITEMS)] for number, items in ORDERS.items()]


def shop_export():
    def order_fields(number, place):
        fields = ["void" if number % 6 == 0 else "paid", f"{number} Example Road, Unit {number % 3}"]
        return ["", ""] if place else fields

    rows = [[f"#{1000 + number}", *order_fields(number, place), 1, item] for number, place, item in LINES]
    return table(rows, "Name,Financial Status,Billing Street,Lineitem quantity,Lineitem name")


def offer(path, *arguments):
    """The size that a refusal promises, and the flags of the command that it ends with."""
    refusal = command("mine", path, *arguments)
    assert refusal.exit_code == 1
    *_, promise, ending = refusal.stderr.splitlines()
    assert ending.startswith(f"sqlminer mine {path} ")
    return re.search(r"gives (.*):", promise)[1], shlex.join(shlex.split(ending)[3:])


def counts(result):
    return {tuple(sorted(row.items)): row.count for row in result.itemsets}


def right_counts():
    return counts(sqlminer.mine(RIGHT, **BRIEF))


SUGGESTIONS = {
    "shop export": (shop_export(), "--basket Name --item 'Lineitem name'"),
    "options": (
        table(([n, 1, item, ["[small]", "[large, iced]"][n % 2]] for n, _, item in LINES), "id,n,what,options", "\t"),
        "--basket id --item what",
    ),
    "tags": (
        table(([n, item, ["[]", '["new","sale"]'][len(item) % 2]] for n, _, item in LINES), "order_id,product,tags"),
        "--basket order_id --item product",
    ),
    "no telling names": (
        table(([100 + row, place + 1, item, n, n % 7] for row, (n, place, item) in enumerate(LINES)), "a,b,c,d,e"),
        "--basket d --item c",
    ),
    "misleading names": (
        table(([n % 2, n, "food", item] for n, _, item in LINES), "order_type,ref,product_group,what"),
        "--basket ref --item what",
    ),
    "sorted by product": (
        table(sorted([item, n] for n, _, item in LINES), "product,order"),
        "--basket order --item product",
    ),
    "a number for each shop": (
        table(([n % 3, n // 3, item] for n, _, item in sorted(LINES, key=lambda line: line[0] % 3)), "shop,no,item"),
        "--basket no --basket shop --item item",
    ),
    "a key on first lines": (
        table(([n if place == 0 else "", item] for n, place, item in LINES), "receipt,item"),
        "--basket receipt --item item --fill-down",
    ),
    "an item in each column": (
        table(([n, "done", *[*items, "", "", ""][:4]] for n, items in ORDERS.items()), "id,status,i_1,i_2,i_3,i_4"),
        "--layout baskets --columns i_1 --columns i_2 --columns i_3 --columns i_4",
    ),
    "a list in a cell": (
        table(([n, f"{n} Example Road, Unit 1", ", ".join(items)] for n, items in ORDERS.items()), "id,street,what"),
        "--layout baskets --item what",
    ),
    "unknown words": (table(matrix("kyllä", "ei"), ",".join(["id", *ITEMS])), "--layout onehot --present 'kyllä'"),
}


@pytest.mark.parametrize("kind", SUGGESTIONS)
def test_the_best_reading_is_offered_as_a_command_and_profile_ends_with_it(tmp_path, kind):
    text, flags = SUGGESTIONS[kind]
    path = write(tmp_path, text)
    assert offer(path) == ("60 baskets and 12 items", flags)
    assert "60 baskets, 12 items" in command("mine", path, *shlex.split(flags), "--max-length", 2).stderr
    assert sqlminer.profile(path).command == f"sqlminer mine {path} {flags}"


def test_profile_settles_what_its_notes_would_advise(tmp_path):
    path = write(tmp_path, table(([f"P{n}", 20 + n // 2, "ab"[n % 2], "xyz"[n % 3]] for n in ORDERS), "who,age,u,v"))
    found = sqlminer.profile(path, layout="attributes")
    assert "--ignore who --bins age=4" in found.command
    assert found.summary.notes == []


def test_every_column_of_line_items_is_read(tmp_path):
    text = (
        "order_id,status,line_item_1,line_item_2\n"
        "1,done,name:Mug|sku:M|quantity:1,name:Cap|sku:C|quantity:1\n"
        "2,done,name:Cap|sku:C|quantity:2,name:Mug|sku:M|quantity:1\n"
        "3,done,name:Cap|sku:C|quantity:1,\n"
    )
    path = write(tmp_path, text)
    assert offer(path) == ("3 baskets and 2 items", "--layout baskets --columns line_item_1 --columns line_item_2")
    found = read(path, layout="baskets", columns=["line_item_1", "line_item_2"])
    assert found.baskets == [["Cap"], ["Cap", "Mug"], ["Cap", "Mug"]]


def objects(number):
    return [{"quantity": quantity(number, item), "name": item} for item in ORDERS[number]]


NESTED = {
    "JSON in a cell": table(([n, json.dumps(objects(n))] for n in ORDERS), "id,lines"),
    "Python in a cell": table(([n, repr(objects(n))] for n in ORDERS), "id,lines"),
    "JSON": json.dumps([{"id": n, "lines": objects(n)} for n in ORDERS]),
    "JSON Lines": "\n".join(json.dumps({"id": n, "lines": objects(n)}) for n in ORDERS),
    "an API's answer": json.dumps({"orders": [{"id": n, "lines": objects(n)} for n in ORDERS], "page": 1}),
}


@pytest.mark.parametrize("kind", NESTED)
def test_nested_line_items_need_the_field_that_the_message_names(tmp_path, kind):
    path = write(tmp_path, NESTED[kind])
    for options in ({}, {"layout": "baskets", "item": "lines"}):
        with pytest.raises(DataError, match=r'holds objects.*`item="lines\.name"`'):
            read(path, **options)
    assert read(path, item="lines.name").baskets == RIGHT
    with pytest.raises(DataError, match=r"No row .* has a value for lines\.title"):
        read(path, item="lines.title")


def test_a_field_may_lie_deeper(tmp_path):
    orders = [{"cart": {"edges": [{"node": each} for each in objects(n)]}} for n in ORDERS]
    assert read(write(tmp_path, json.dumps(orders)), item="cart.edges.node.name").baskets == RIGHT
    lines = [{"order": n, "product": {"name": item}} for n, _, item in LINES]
    assert read(write(tmp_path, json.dumps(lines)), basket="order", item="product.name").baskets == RIGHT


def test_a_cell_is_not_cut_into_fragments(tmp_path):
    assert read(write(tmp_path, table([['{"9"" tin", jam}']] * 2, "items"))).baskets == [['9" tin', "jam"]] * 2
    for spell in (lambda items: repr(tuple(items)), lambda items: json.dumps(dict.fromkeys(items, 2))):
        assert read(write(tmp_path, table(([n, spell(ORDERS[n])] for n in ORDERS), "id,cart"))).baskets == RIGHT
    pairs = table(([n, repr([(item, 1) for item in ORDERS[n]])] for n in ORDERS), "id,cart")
    with pytest.raises(DataError, match="pieces of records"):
        read(write(tmp_path, pairs))


@pytest.mark.parametrize(
    ("first", "role"),
    [
        (lambda n: f"T{n}", "an id"),
        (lambda n: n, "an id"),
        (lambda n: f"2025-03-{1 + n // 9:02}", "a date"),
        (lambda n: len(ORDERS[n]), "a count"),
    ],
)
def test_a_first_cell_that_is_no_item(tmp_path, first, role):
    path = write(tmp_path, table([first(n), *ORDERS[n]] for n in ORDERS))
    found = read(path)
    assert found.baskets == RIGHT
    assert f"column1 was taken for {role}" in found.notes
    assert len(read(path, as_is=True).baskets[0]) > 1


def test_an_id_before_ids_with_spaces(tmp_path):
    text = table(([n, *(101 + ITEMS.index(item) for item in ORDERS[n])] for n in ORDERS), separator=" ")
    found = read(write(tmp_path, text)).baskets
    assert sorted(sorted(ITEMS[int(code) - 101] for code in basket) for basket in found) == RIGHT


def test_a_cell_that_may_be_no_item_stops_the_run(tmp_path):
    path = write(tmp_path, table([f"C{n % 20}", *ORDERS[n]] for n in ORDERS))
    with pytest.raises(DataError, match='ignore="column1"'):
        read(path)
    assert read(path, ignore="column1").baskets == RIGHT
    path = write(tmp_path, table([*ORDERS[n], f"{n}.50"] for n in ORDERS))
    with pytest.raises(DataError, match="id, date or total") as refusal:
        read(path)
    assert read(path, exclude_where=re.search(r'exclude_where="(.*)"`', str(refusal.value))[1]).baskets == RIGHT


def with_quantities(form, bare_ones):
    def spell(number, item):
        return item if bare_ones and quantity(number, item) == 1 else form.format(item, quantity(number, item))

    return table(([f"A{n}", ", ".join(spell(n, item) for item in ORDERS[n])] for n in ORDERS), "id,what")


@pytest.mark.parametrize(("form", "bare_ones"), [("{0}={1}", True), ("{1} x {0}", True), ("{1}× {0}", False)])
def test_a_quantity_inside_the_item_is_taken_out(tmp_path, form, bare_ones):
    path = write(tmp_path, with_quantities(form, bare_ones))
    assert read(path, layout="baskets", item="what").baskets == RIGHT
    assert read(path, layout="baskets", item="what", as_is=True).baskets != RIGHT


@pytest.mark.parametrize("form", ["{0} x{1}", "{0} ({1})", "{0} (Qty: {1})", "{0}:{1}", "{0}={1}", "{1} {0}"])
def test_what_may_be_a_quantity_stops_the_run(tmp_path, form):
    path = write(tmp_path, with_quantities(form, bare_ones=False))
    with pytest.raises(DataError, match="`quantities=True`"):
        read(path, layout="baskets", item="what")
    assert read(path, layout="baskets", item="what", quantities=True).baskets == RIGHT


def test_other_baskets_lose_their_quantities_as_the_mined_ones_did(tmp_path):
    path = write(tmp_path, with_quantities("{0}={1}", bare_ones=True))
    with sqlminer.mine(path, layout="baskets", item="what", **BRIEF) as result:
        later = result.evaluate(write(tmp_path, 'id,what\n1,"tea=2, jam=3"\n', "later.csv"))
        assert {row.antecedent[0] for row in later if row.new_count} == {"tea", "jam"}


def test_a_quantity_of_none_is_no_item_and_a_name_keeps_its_digits(tmp_path):
    path = write(tmp_path, "1 x tea,2 x 7 Up\n0 x tea,1 x 7 Up,1 x jam (2)\n2 x tea\n")
    assert read(path, layout="baskets").baskets == [["7 Up", "jam (2)"], ["7 Up", "tea"], ["tea"]]


@pytest.mark.parametrize("form", ["{} ({}50)", "{} (199{})", "{} {}", "6 x {} {}l", "10{1}.0{1}", "v{1}={0}"])
def test_a_name_with_a_number_in_it_is_left_alone(tmp_path, form):
    baskets = [[form.format(item, quantity(n, item)) for item in items] for n, items in ORDERS.items()]
    assert read(baskets).baskets == sorted(sorted(set(basket)) for basket in baskets)


def test_ids_and_totals_in_a_matrix(tmp_path):
    small = write(tmp_path, "trans,tea,jam\n1,1,1\n2,1,1\n3,0,0\n4,1,0\n")
    assert read(small, layout="onehot").baskets == [[], ["jam", "tea"], ["jam", "tea"], ["tea"]]
    rows = [[f"R{n}", *cells, len(ORDERS[n])] for n, *cells in matrix(no="")]
    totals = ["Summe", *(sum(item in basket for basket in RIGHT) for item in ITEMS), len(LINES)]
    found = read(write(tmp_path, table([*rows, totals], ",".join(["Row Labels", *ITEMS, "Summe"]))), layout="onehot")
    assert (found.baskets, found.summary.rows_left_out) == (RIGHT, {"a row of totals": 1})
    spend = table(([*row, row[0] % 9 + 0.5] for row in matrix()), ",".join(["id", *ITEMS, "spend"]))
    with pytest.raises(DataError, match='ignore="spend"'):
        read(write(tmp_path, spend), layout="onehot")


@pytest.mark.parametrize("words", [("sim", "nao"), ("Ja", "Nein"), ("да", "нет"), ("✓", "")])
def test_other_words_for_yes_and_no(tmp_path, words):
    assert read(write(tmp_path, table(matrix(*words), ",".join(["id", *ITEMS])))).baskets == RIGHT


def test_an_unknown_word_for_yes_takes_one_option(tmp_path):
    path = write(tmp_path, table(matrix("kyllä", "ei"), ",".join(["id", *ITEMS])))
    with pytest.raises(DataError, match='present="kyllä"'):
        read(path, layout="onehot")
    assert read(path, present="kyllä").baskets == RIGHT


@pytest.mark.parametrize("word", ["NA", "null", "0", "EMPTY"])
def test_padding_is_no_item_unless_it_stands_inside_a_row(tmp_path, word):
    padded = table(([*items, *[word] * 3][:4] for items in ORDERS.values()), "Item1,Item2,Item3,Item4")
    assert read(write(tmp_path, padded), layout="baskets").baskets == RIGHT
    assert [word, "tea"] in read(write(tmp_path, f"{word},tea\ntea,jam\njam,{word}\n"), layout="baskets").baskets


def test_a_key_on_first_lines_only(tmp_path):
    path = write(tmp_path, SUGGESTIONS["a key on first lines"][0])
    with pytest.raises(DataError, match="`fill_down=True`"):
        read(path, basket="receipt", item="item")
    assert read(path, basket="receipt", item="item", fill_down=True).baskets == RIGHT
    anonymous = table(([n if n % 3 else "", item] for n, _, item in LINES), "order,item")
    assert len(read(write(tmp_path, anonymous), **LONG).baskets) == 40


def test_keys_are_filled_down_in_the_order_of_a_large_file(tmp_path):
    path = write(tmp_path, "order,item\n" + "".join(f"{n},a{n % 7}\n,b{n % 7}\n,c\n" for n in range(210_000)))
    found = counts(sqlminer.mine(path, **LONG, fill_down=True, **BRIEF))
    assert {pair: n for pair, n in found.items() if len(pair) == 2 and "c" not in pair} == {
        (f"a{n}", f"b{n}"): 30_000 for n in range(7)
    }


@pytest.mark.parametrize(
    "options",
    [
        {"where": "\"Financial Status\" = 'paid'"},
        {"where": "\"Financial Status\" IS DISTINCT FROM 'void'"},
        {"exclude_where": "\"Financial Status\" = 'void'"},
    ],
)
def test_a_filter_on_a_field_of_first_lines_only(tmp_path, options):
    path, keys = write(tmp_path, shop_export()), {"basket": "Name", "item": "Lineitem name"}
    with pytest.raises(DataError, match="only their first line has Financial Status") as refusal:
        read(path, **keys, **options)
    found = read(path, **keys, where_basket=re.search(r'where_basket="(.*)"`', str(refusal.value))[1])
    assert found.baskets == sorted(sorted(items) for n, items in ORDERS.items() if n % 6)


@pytest.mark.parametrize(
    "form", ["5.1234{}E+12", "5,1234{}E+12", "5.1234{}e+12", "51234{}0000000", "51234567890123{}00"]
)
def test_keys_that_a_spreadsheet_rounded(tmp_path, form):
    path = write(tmp_path, table(([form.format(n // 10), item] for n, _, item in LINES), "order,item"))
    for options in (LONG, {}):
        with pytest.raises(DataError, match="rounded by a spreadsheet"):
            read(path, **options)
    assert len(read(path, **LONG, as_is=True).baskets) == 7


@pytest.mark.parametrize("key", [lambda n: (1_740_787_200 + n) * 10**9, lambda n: f"{n}E12", lambda n: n * 10**12])
def test_long_keys_that_were_not_rounded(tmp_path, key):
    assert read(write(tmp_path, table(([key(n), item] for n, _, item in LINES), "order,item")), **LONG).baskets == RIGHT


@pytest.mark.parametrize(
    ("item", "cause"), [(str, "each on one row only"), (lambda n: f"2025-03-01 {n % 24}:{n % 50:02}", "are times")]
)
def test_a_lines_id_or_time_is_no_item(tmp_path, item, cause):
    with pytest.raises(DataError, match=cause):
        read(write(tmp_path, table(([n // 3, item(n)] for n in range(300)), "order,item")), **LONG)


@pytest.mark.parametrize("types", ["d\td\n\tclass", "discrete\tyes no\n\t"])
def test_the_header_lines_of_orange(tmp_path, types):
    path = write(tmp_path, f"size\tsold\n{types}\nbig\tyes\nsmall\tno\n", "data.tab")
    assert read(path, layout="attributes").baskets == [["size=big", "sold=yes"], ["size=small", "sold=no"]]


@pytest.mark.parametrize("header", [True, None])
def test_comment_lines_are_no_baskets(tmp_path, header):
    path = write(tmp_path, "# Exported: 2025-03-01\n# Till: 4\n" + table(ORDERS.values()))
    assert read(path, header=header).baskets == RIGHT


@pytest.mark.parametrize("first", [["jam", "tea"], ["bread", "ham"]])
def test_a_basket_above_a_blank_line_is_no_title(tmp_path, first):
    assert read(write(tmp_path, table([first, [], *ORDERS.values()]))).baskets == sorted([first, *RIGHT])


def test_a_line_that_may_be_a_title_or_a_basket_stops_the_run(tmp_path):
    path = write(tmp_path, table([["ham", "sea salt crisps"], [], *ORDERS.values()]))
    with pytest.raises(DataError, match="a title or a basket"):
        read(path)
    assert (len(read(path, header=False).baskets), read(path, header=True).baskets) == (61, RIGHT)


@pytest.mark.parametrize("order", [sorted, lambda baskets: sorted(baskets, key=len, reverse=True)])
def test_ragged_baskets_in_sorted_order(tmp_path, order):
    baskets = [text.split() for text in ("a b c d", "a b c", "a b", "a e", "f g c", "f g", "f")]
    assert read(write(tmp_path, table(order(baskets)))).baskets == sorted(map(sorted, baskets))


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_the_encoding_reaches_an_item_table_that_is_not_unicode(tmp_path, encoding):
    lines = write(tmp_path, "id,goods\n1,绿茶\n1,饼干\n2,绿茶\n", encoding="gbk")
    groups = write(tmp_path, "goods,kind\n绿茶,饮料\n饼干,零食\n", "groups.csv", encoding)
    found = read(lines, basket="id", item="goods", encoding="gbk", item_table=groups, level="kind")
    assert found.baskets == [["零食", "饮料"], ["饮料"]]


def test_garbled_column_names_point_to_the_encoding(tmp_path):
    with pytest.raises(DataError, match=r"no column .*`encoding`"):
        read(write(tmp_path, "订单,商品\n1,绿茶\n", encoding="gbk"), basket="订单", item="商品")


def test_arff_with_tabs(tmp_path):
    text = "@relation r\n@attribute\ta\t{x,y}\n@attribute b {p,'q r'}\n@data\nx\tp\ny,\t'q r'\n"
    assert read(write(tmp_path, text, "data.arff")).baskets == [["a=x", "b=p"], ["a=y", "b=q r"]]


def test_a_warehouse_gets_the_same_suggestion_and_checks(engine):
    rows = [(n, None if place else "paid" if n % 6 else "void", item) for n, place, item in LINES]
    engine.load("sales", rows, ["ticket", "status", "item"])
    with pytest.raises(DataError, match=r"(?is)60 baskets and 12 items.*basket=\('ticket',\), item='item'"):
        sqlminer.mine("sales", db=engine.db)
    for options in ({"where": "status = 'paid'"}, {"exclude_where": "status = 'void'"}):
        with pytest.raises(DataError, match="where_basket="):
            sqlminer.mine("sales", db=engine.db, basket="ticket", item="item", **options)
    assert engine.objects() == {"sales"}


@pytest.mark.parametrize("item", ["objects.name", "before", "after", "tallies"])
def test_a_warehouse_reads_nested_items_and_quantities(engine, item):
    def cells(n):
        before, after = (", ".join(form.format(**each) for each in objects(n)) for form in forms)
        return json.dumps(objects(n)), before, after.replace("=1", ""), json.dumps(dict.fromkeys(ORDERS[n], 2))

    forms = ("{quantity} x {name}", "{name}={quantity}")
    engine.load("orders", list(map(cells, ORDERS)), ["objects", "before", "after", "tallies"])
    with sqlminer.mine("orders", db=engine.db, layout="baskets", item=item, min_count=1, max_length=1) as result:
        assert counts(result) == {items: n for items, n in right_counts().items() if len(items) == 1}


def test_a_warehouse_leaves_totals_out_of_a_matrix(engine):
    rows = [(1, 1, 0, 1), (2, 1, 1, 2), (3, 0, 1, 1), (4, 1, 0, 1), (5, 3, 2, 5)]
    engine.load("wide", rows, ["id", "tea", "jam", "everything"])
    with sqlminer.mine("wide", db=engine.db, layout="onehot", min_count=1, max_length=1) as result:
        assert (result.summary.baskets, sorted(counts(result).values())) == (4, [2, 3])


def test_a_basket_and_an_item_may_be_expressions(engine):
    engine.load("sales", [(n % 2, n // 2, item.upper()) for n, _, item in LINES], ["till", "receipt", "item"])
    options = {"basket": "sale=2 * receipt + till", "item": "name=lower(item)", "counting": "joins"}
    with sqlminer.mine("sales", db=engine.db, **options, **BRIEF) as result:
        assert counts(result) == right_counts()


def test_a_stored_result_reads_its_source_again_in_the_same_way(tmp_path):
    rows = [["" if place else f"{n:03}", f"{quantity(n, item)} x {item.upper()}"] for n, place, item in LINES]
    path, db = write(tmp_path, table(rows, "receipt,what")), tmp_path / "shop.duckdb"
    options = {"basket": "sale='R' || receipt", "item": "name=lower(what)", "fill_down": True, "quantities": True}
    sqlminer.mine(path, db=db, into="aff", **options, **BRIEF).close()
    with sqlminer.load("aff", db=db) as result:
        assert counts(result) == right_counts()
        assert result.verify() and result.explain("tea", "jam").agrees
        assert {row.count for row in result.evaluate(path)} == {row.count for row in result.rules}
        assert next(iter(result.recommend(baskets=path))).sale.startswith("R0")


def test_extract_fills_keys_down_and_offers_a_command_that_extracts(tmp_path):
    rows = [(row, None if place else n, f"{item}=2") for row, (n, place, item) in enumerate(LINES)]
    with contextlib.closing(sqlite3.connect(tmp_path / "till.sqlite")) as connection, connection:
        connection.execute("CREATE TABLE roll (line INTEGER, receipt INTEGER, what TEXT)")
        connection.executemany("INSERT INTO roll VALUES (?, ?, ?)", rows)
    source, remote = "SELECT * FROM roll ORDER BY line", {"db": f"sqlite:///{tmp_path}/till.sqlite", "extract": True}
    options = {"basket": "sale=receipt + 1", "item": "what", "fill_down": True, "quantities": True}
    with sqlminer.mine(source, **remote, **options, **BRIEF) as result:
        assert counts(result) == right_counts()
        assert result.verify()
    with pytest.raises(DataError, match=r"60 baskets(?s:.*)extract=True.*fill_down=True"):
        sqlminer.mine(source, **remote, layout="long")


def test_a_warehouse_has_no_order_to_fill_down_in(postgres):
    postgres.load_baskets("lines", RIGHT)
    with pytest.raises(UsageError, match="`extract`"):
        sqlminer.mine("lines", db=postgres.db, basket="basket", item="item", fill_down=True)


def test_a_total_below_the_lines_is_no_basket(tmp_path):
    rows = [*((number, item, 2) for number, _, item in LINES), ("Total", "", 2 * len(LINES))]
    with sqlminer.mine(write(tmp_path, table(rows, "order,item,amount")), **LONG, **BRIEF) as result:
        assert (result.summary.baskets, result.summary.rows_left_out) == (len(ORDERS), {"a row of totals": 1})


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_item_on_each_line_of_a_cell(tmp_path, end):
    path = write(tmp_path, table([(number, end.join(items)) for number, items in ORDERS.items()], "order,items"))
    for options in ({"item": "items"}, {"layout": "baskets"}):
        with sqlminer.mine(path, **options, **BRIEF) as result:
            assert (result.summary.baskets, result.summary.items) == (len(ORDERS), len(ITEMS))


def test_ditto_marks_are_no_key(tmp_path):
    path = write(tmp_path, table([('"' if place else number, item) for number, place, item in LINES], "order,item"))
    with pytest.raises(DataError, match=r"ditto marks\. Give `missing.*`fill_down=True`"):
        sqlminer.mine(path, **LONG)
    with sqlminer.mine(path, **LONG, **BRIEF, missing='"', fill_down=True) as result:
        assert result.summary.baskets == len(ORDERS)


def test_an_expression_without_a_name_is_told_to_get_one(tmp_path):
    with pytest.raises(DataError, match=r'needs a name: `segment_by="name=upper\(item\)"`'):
        sqlminer.mine(write(tmp_path, table(LINES, "order,place,item")), **LONG, segment_by="upper(item)")
