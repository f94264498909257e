"""Rows stay in the database, secrets stay out of files, and the data cannot steer a terminal."""

import zipfile

import pytest
from helpers import NINE_BASKETS
from storing import LONG, command

import sqlminer
from sqlminer.backends import Runner

SECRET = "SELECT * FROM lines WHERE item <> 'hunter2' AND basket <> 8675309 /* swordfish */"
WORDS = ("hunter2", "8675309", "swordfish")


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "attributes", "columns": ["pet", "age"]},
        {"layout": "baskets", "item": "bought"},
        {"layout": "onehot", "columns": ["tea", "jam"]},
        {},
    ],
)
def test_only_counts_and_item_names_are_fetched(engine, monkeypatch, options):
    rows = [(f"ann{n}@mail.example", "cat", n, f"tea|jam|bun{n}", "yes", "no") for n in range(300)]
    engine.load("people", rows, ["email", "pet", "age", "bought", "tea", "jam"])
    fetched, fetch = [], Runner.fetch
    monkeypatch.setattr(Runner, "fetch", lambda *given: fetched.append(fetch(*given)) or fetched[-1])
    if options:
        with sqlminer.mine("people", db=engine.db, min_count=100, max_length=1, **options) as result:
            assert len(result.itemsets) == 1 + ("item" in options)
            assert ('`bins="age=4"`' in str(result.summary)) == (options["layout"] == "attributes")
    else:
        with pytest.raises(sqlminer.DataError, match=r"email \(300\), pet \(1\)"):
            sqlminer.mine("people", db=engine.db)
        assert sqlminer.profile("people", db=engine.db).summary.baskets == 300
    assert "mail.example" not in repr(fetched) and "tea|jam" not in repr(fetched)
    assert sum(map(len, fetched)) < 100


def text_of(path):
    if path.suffix == ".html":
        return path.read_text(encoding="utf-8")
    with zipfile.ZipFile(path) as book:
        return "".join(book.read(name).decode() for name in book.namelist())


@pytest.mark.parametrize("ending", ["html", "xlsx"])
@pytest.mark.parametrize("route", ["source", "stored", "compiled", "item table", "subquery"])
def test_a_file_for_people_holds_no_literal_of_a_query_unless_asked(duck, tmp_path, ending, route):
    duck.load_baskets("lines", NINE_BASKETS)
    source, options = {
        "item table": ("lines", {"item_table": SECRET.replace("*", "item, 'x' AS name", 1), "label": "name"}),
        "subquery": ("lines", {"where": f"basket IN ({SECRET.replace('*', 'basket', 1)})"}),
    }.get(route, (SECRET, {}))
    if route == "compiled":
        duck.sql(sqlminer.compile(source, **LONG, min_count=2, max_length=2, into="aff"))
    else:
        result = sqlminer.mine(source, db=duck.db, **LONG, **options, into="aff" if route == "stored" else None)
    if route in ("stored", "compiled"):
        result = sqlminer.load("aff", db=duck.db)
    path = tmp_path / f"rules.{ending}"
    result.rules.write(path)
    assert [word for word in WORDS if word in text_of(path)] == []
    result.rules.write(path, full_sql=True)
    assert ("hunter2" in text_of(path)) == (route != "compiled")


@pytest.mark.parametrize(
    "arguments",
    [
        ["profile"],
        ["profile", "--basket", "b", "--item", "i"],
        ["mine"],
        ["mine", "--basket", "b", "--item", "i", "--min-count", 1],
        ["mine", "--basket", "b", "--item", "i", "--segment-by", "\x1b[31mc", "--min-baskets", 1, "--exclude", "z"],
    ],
)
def test_control_characters_are_shown_as_text(tmp_path, arguments):
    path = tmp_path / "esc.csv"
    path.write_text("b,i,s,\x1b[31mc\n1,\x1b]0;x\aA,\x1b[2Js,1\n1,\x1b]0;x\aa,\x1b[2Js,1\n")
    shown = command(arguments[0], path, *arguments[1:]).output
    assert "\\x1b" in shown and not {"\x1b", "\a"} & set(shown)
    assert "\x1b" not in repr(sqlminer.mine(path, basket="b", item="i"))
