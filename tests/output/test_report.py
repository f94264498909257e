"""What a report holds, read from its file. test_report_page.py tries it in a browser."""

import html
import json
import re
from itertools import combinations

import openpyxl
import pytest
from helpers import baskets_of

import sqlminer
from sqlminer.errors import UsageError
from sqlminer.output.report import listing, table

#: a goes with b, and c avoids d.
PLANTED = baskets_of("ab x60; a x10; b x20; c x150; d x150; cd")
PLANTED += [list(pair) for pair in combinations("cdefghijk", 2) if pair != ("c", "d") for _ in range(150)]
LONG = {"basket": "basket", "item": "item"}


@pytest.fixture
def written(tmp_path):
    def write(relation, **keywords):
        relation.write(tmp_path / "report.html", **keywords)
        return (tmp_path / "report.html").read_text("utf-8")

    return write


def embedded(page):
    return json.loads(re.search(r'id="tables">(.*?)</script>', page)[1])


def words(page, section):
    markup = re.search(rf'<section id="{section}">(.*?)</section>', page, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def shares(page):
    return re.findall(r'<td [^>]*title="[^"]*">([^<]*)</td>', page)


def test_findings_and_negative_pairs_are_put_in_words(written):
    result = sqlminer.mine(PLANTED, min_count=5)
    page, finding, pair = written(result.rules), result.findings.fetch()[0], result.negative_pairs.fetch()[0]
    assert "86% of baskets with a also have b." in words(page, "findings")
    assert f"60 baskets, or {finding.net_lift:.0f} times what basket size alone would give" in words(page, "findings")
    expected = f"c and d are together in only 1 basket. Basket size alone would give {pair.expected_count:.0f} baskets"
    assert expected in words(page, "negative-pairs")


def test_attribute_data_has_rows_and_no_basket_size(written, duck):
    duck.sql("CREATE TABLE people AS SELECT 'p' || n % 2 AS pet, 'h' || n % 2 AS home FROM range(200) AS t(n)")
    page = written(sqlminer.mine("people", db=duck.db, layout="attributes", min_count=5).rules)
    assert "100% of rows with" in words(page, "findings")
    assert "times what chance alone would give" in words(page, "findings")
    assert "basket" not in words(page, "findings") + words(page, "negative-pairs") + json.dumps(embedded(page))


def test_a_narrowed_report_keeps_to_its_rules(written, engine):
    lines = engine.load_baskets("lines", [*PLANTED, ["z"]], shop=[None] * len(PLANTED) + ["x"])
    with sqlminer.mine(lines, db=engine.db, **LONG, segment_by="shop", min_count=5, max_length=2) as result:
        mirror = written(result.rules.where("confidence = 0.75"))
        others = written(result.rules.where("count = 150 AND antecedent_count = 1201").limit(3))
    assert "86% of baskets with a also have b." in words(mirror, "findings")
    assert 'id="negative-pairs"' not in mirror and "c and d are" in words(others, "negative-pairs")
    assert words(others, "findings") == "No findings here No finding is left after the filter or the limit."


def test_findings_are_shown_where_no_rule_is_confident_enough(written):
    page = written(sqlminer.mine(PLANTED, min_count=5, min_confidence=0.99).rules)
    assert "the best confidence is 0.8571" in words(page, "no-rules")
    assert "with a also have b" in words(page, "findings")


@pytest.mark.parametrize("view", ["findings", "negative_pairs"])
def test_findings_and_negative_pairs_can_be_written_themselves(written, tmp_path, view):
    relation = sqlminer.mine(PLANTED, min_count=5).view(view)
    page, total = written(relation), len(relation)
    assert ("with a also have b" if view == "findings" else "c and d are") in words(page, view.replace("_", "-"))
    assert len(embedded(page)["tables"][0]["rows"]) == total > 0
    assert "is left after the filter" in words(written(relation.limit(0)), view.replace("_", "-"))
    relation.write(tmp_path / "book.xlsx")
    headings, first, *rest = openpyxl.load_workbook(tmp_path / "book.xlsx").worksheets[0].rows
    cell = first[[heading.value for heading in headings].index("p_adjusted")]
    assert (cell.value, cell.number_format) == (pytest.approx(relation.fetch()[0].p_adjusted), "0.00E+00")
    assert len(rest) == total - 1


def test_stored_findings_name_items_that_are_too_rare_for_the_rules(written, duck):
    duck.load_baskets("lines", PLANTED)
    duck.sql("""CREATE TABLE names AS FROM (VALUES ('a', 'ale, "pale"'), ('b', 'bun')) AS t(item, name)""")
    options = {"item_table": "names", "label": "name", "top_itemsets": 2, "into": "kept", "store": "findings"}
    sqlminer.mine("lines", db=duck.db, **LONG, **options).close()
    duck.sql("DROP TABLE lines")
    result = sqlminer.load("kept", db=duck.db)
    assert ["a"] not in [row.items for row in result.itemsets]
    page = written(result.rules)
    assert 'with ale, "pale" also have bun.' in words(page, "findings")
    assert 'store="negative_pairs"' in words(page, "negative-pairs")


@pytest.mark.parametrize("change", ["DROP TABLE lines", "DELETE FROM lines WHERE item = 'b'"])
def test_a_report_without_its_source_says_why_it_has_no_findings(written, quick_engine, change, caplog):
    lines = quick_engine.load_baskets("lines", PLANTED)
    sqlminer.mine(lines, db=quick_engine.db, **LONG, min_count=5, into="kept").close()
    quick_engine.sql(change)
    with sqlminer.load("kept", db=quick_engine.db) as result:
        page = written(result.rules)
        assert len(embedded(page)["tables"][0]["rows"]) == len(result.rules)
    assert words(page, "findings").startswith("The findings could not be worked out")
    assert ("has changed" if "DELETE" in change else quick_engine.spell("lines")) in words(page, "findings")
    assert 'store="findings" keeps them' in words(page, "findings")
    assert "The report has no findings" in caplog.text


def test_the_error_of_a_query_does_not_give_its_literals_away(written, duck):
    duck.load_baskets("lines", PLANTED)
    source = "SELECT * FROM lines WHERE item <> 'hunter2'"
    result = sqlminer.mine(source, db=duck.db, **LONG, min_count=5, into="kept")
    duck.sql("DROP TABLE lines")
    page = written(result.rules)
    assert "could not be worked out" in words(page, "findings")
    assert "hunter2" not in page


def test_shares_are_unknown_if_the_source_changes_after_the_findings_were_read(written, duck):
    duck.load_baskets("lines", [*PLANTED, *baskets_of("ab x2; c x38")], shop=["x"] * len(PLANTED) + ["y"] * 40)
    result = sqlminer.mine("lines", db=duck.db, **LONG, segment_by="shop", min_count=5)
    assert shares(written(result.rules))[:2] == [f"{60 / len(PLANTED):.1%}", "5.0%"]
    duck.sql("UPDATE lines SET item = 'z' WHERE item = 'a'")
    assert shares(written(result.rules))[:2] == [f"{60 / len(PLANTED):.1%}", "?"]


def test_shares_weigh_baskets_and_ignore_repeated_lines(written, duck):
    duck.load_baskets("lines", baskets_of("ab; c; aab; c"), shop=["x", "x", "y", "y"], times=[30, 70, 2, 48])
    result = sqlminer.mine("lines", db=duck.db, **LONG, segment_by="shop", basket_count="times", min_count=5)
    assert shares(written(result.rules)) == ["30%", "4.0%"]


def test_a_large_result_keeps_every_pair_and_a_high_lift_for_each_item(written):
    bundle = [f"a rather long name for the product {number}" for number in range(11)]
    others = [["tea", "jam", "bun"]] * 2 + [["tea"], ["jam"], ["bun"]] * 20
    page = written(sqlminer.mine([bundle] * 30 + others, min_count=2, min_confidence=0.01).rules)
    data, total = embedded(page), 3**11 - 2**12 + 1 + 12
    rows, tea = data["tables"][0]["rows"], data["items"].index(["tea", "", 10, 4])
    assert f"holds {len(rows):,} of the {total:,} rules" in page
    assert sum(len(row[0] + row[1]) == 2 for row in rows) == 11 * 10 + 6
    assert any(tea in row[0] and len(row[0] + row[1]) == 3 for row in rows)
    assert len(page.encode()) < 10_000_000


def test_the_tables_keep_within_their_bytes(written, monkeypatch):
    monkeypatch.setattr(table, "MOST_BYTES", 9_000)
    page = written(sqlminer.mine(baskets_of("abcdef x40; z x200"), min_count=5).rules)
    assert 5_000 < len(json.dumps(embedded(page), separators=(",", ":"), ensure_ascii=False)) <= 9_000
    assert f"holds {len(embedded(page)['tables'][0]['rows'])} of the" in page


def test_rows_are_chosen_and_segments_compared_on_every_engine(written, engine, monkeypatch):
    monkeypatch.setattr(listing, "MOST_ROWS", 1)
    lines = engine.load_baskets("lines", baskets_of("ab x2; c x3; ab; c"), shop=[None] * 5 + ["x"] * 2)
    options = {"segment_by": "shop", "min_baskets": 1, "min_count": 2, "max_length": 2}
    with sqlminer.mine(lines, db=engine.db, **LONG, **options) as result:
        page = written(result.rules)
        monkeypatch.setattr(table, "MOST_BYTES", 1)
        assert "holds 0 of the 2 rules" in written(result.rules)
    assert [(row[0], row[6]) for row in embedded(page)["tables"][0]["rows"]] == [("(no value)", 2.5)] * 2
    assert shares(page) == ["40%", "50%"]


def test_of_many_findings_each_theme_keeps_its_first(written, monkeypatch):
    monkeypatch.setattr(listing, "MOST_ROWS", 5)
    monkeypatch.setattr(listing, "THEMES", 3)
    noise = [[f"{one}{other}" for other in range(size)] for one in range(100) for size in (1, 2, 3, 4, 5)]
    result = sqlminer.mine(baskets_of("abcde x90; xy x20") + noise * 4, min_count=20, max_length=2)
    assert len(result.findings) == 11
    assert re.search("with [xy] also have [xy]", words(written(result.findings), "findings"))


def test_plot_gives_figures(duck):
    duck.load_baskets("lines", [*PLANTED, *baskets_of("ab x2; c x38")], shop=["x"] * len(PLANTED) + ["y"] * 40)
    result = sqlminer.mine("lines", db=duck.db, **LONG, segment_by="shop", min_count=5)
    charts = result.plot()
    assert list(charts) == ["network", "segments", "scatter", "levels"]
    assert sorted(charts["scatter"].data[0].y) == sorted(round(rule.confidence, 4) for rule in result.rules)
    assert list(charts["segments"].data[0].text[0]) == [f"{60 / len(PLANTED):.1%}", "5.0%"]
    linked = {item for finding in result.findings for item in (*finding.antecedent, *finding.consequent)}
    assert set(charts["network"].data[-1].text) == linked


def test_a_report_is_html(tmp_path):
    with pytest.raises(UsageError, match=r"Use \.html"):
        sqlminer.mine(PLANTED, min_count=5).report(tmp_path / "report.csv")
