import csv
import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
from helpers import baskets_of
from playwright.sync_api import sync_playwright

import sqlminer
from sqlminer.errors import UsageError
from sqlminer.output.report import content, table

GROCERIES = Path(__file__).parents[2] / "datasets" / "grocery_lines.csv"
NAMED = {"basket": "order_id", "item": "sku", "label": "product"}
OFFLINE = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE.split())


@pytest.fixture
def open_report(browser, tmp_path):
    """Writes a relation's report and opens it. An error, a dialog or a request for anything else fails the test."""
    path, page, trouble = tmp_path / "report.html", browser.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda request: request.url != path.as_uri() and trouble.append(request.url))

    def open_it(relation):
        relation.write(path)
        page.goto(path.as_uri())
        return page

    yield open_it
    page.close()
    assert not trouble


@pytest.fixture(scope="module")
def orders():
    """The products of each order, by store."""
    stores = defaultdict(lambda: defaultdict(set))
    for line in csv.DictReader(GROCERIES.read_text().splitlines()):
        stores[line["store"]][line["order_id"]].add(line["product"])
    return {store: list(baskets.values()) for store, baskets in stores.items()}


@pytest.fixture(scope="module")
def by_store():
    return sqlminer.mine(GROCERIES, **NAMED, segment_by="store", min_count=15)


def column(page, place):
    return page.locator(f"#rows tbody td:nth-child({place})").all_inner_texts()


def embedded_table(path):
    return json.loads(re.search(r'id="table">(.*?)</script>', path.read_text("utf-8"))[1])


def test_findings_are_true_and_each_is_about_something_else(open_report, by_store, orders):
    page, seen = open_report(by_store.rules), []
    for card in page.locator("article").all():
        first, second = card.locator(".claim b").all_inner_texts()
        baskets = orders[card.locator(".place").text_content().removeprefix("store: ")]
        having = [basket for basket in baskets if first in basket]
        both = sum(second in basket for basket in having)
        assert f"{both / len(having):.0%} of baskets with {first} also have {second}." in card.inner_text()
        assert f"Seen in {both} baskets" in card.inner_text()
        seen += [first, second]
    assert len(set(seen)) == len(seen) == 12
    assert page.locator(".chart").count() == page.locator(".chart:has(.main-svg)").count() == 4
    assert page.locator("#sql pre").text_content() == by_store.script
    assert page.locator("#left-out").count() == 0


def test_a_bundle_is_told_once(open_report):
    page = open_report(sqlminer.mine(baskets_of("abcde x40; xy x15; z x200"), min_count=5).rules)
    assert page.locator(".claim b").all_inner_texts() == ["a", "b", "x", "y"]
    assert "Also in this group: c, d, e." in page.locator("article").first.inner_text()


def test_the_table_searches_sorts_and_picks(open_report, by_store):
    page = open_report(by_store.rules)
    assert page.inner_text("#position") == f"1–15 of {len(by_store.rules):,}"
    page.click("#next")
    assert page.inner_text("#position").startswith("16–30")
    page.click("#rows th:has-text('Lift') button")
    assert column(page, 7) == [f"{rule.lift:.2f}" for rule in by_store.rules.order_by("lift DESC").limit(15)]
    page.fill("#search", "TONIC old")
    assert set(column(page, 1)) == {"Old Town"}
    assert all("tonic water" in row for row in page.locator("#rows tbody tr").all_inner_texts())
    page.locator("#rows .item:text-is('gin')").first.click()
    page.select_option("#segment", "Riverside")
    assert page.inner_text("#partners h3") == "What goes with gin"
    assert page.locator("#partners .item").first.inner_text() == "tonic water"
    assert set(column(page, 1)) == {"Riverside"}
    page.click("#clear")
    assert page.inner_text("#position") == f"1–15 of {len(by_store.rules):,}"


def test_markup_stays_text(open_report, duck):
    items = ["<img src=x onerror=alert(1)>", "</script><!--<script>", "<b>&amp;</b>", "{{7*7}} %{x} $x$"]
    shops = ["<a href=x>one</a>", "</pre><h1>two"]
    lines = duck.load_baskets("<i>lines", ([items] * 20 + [["z"]] * 60) * 2, shop=[shops[0]] * 80 + [shops[1]] * 80)
    options = {"segment_by": "shop", "min_count": 5, "where": "item <> '</code><img src=y>'"}
    page = open_report(sqlminer.mine(lines, db=duck.db, basket="basket", item="item", **options).rules)
    assert set(page.locator("#item option").all_text_contents()) == {"All items", *items}
    assert all(item in page.inner_text("article") for item in items)
    assert set(page.locator("#network-chart .textpoint").all_text_contents()) == set(items)
    assert page.locator("#segments-chart .xtick").all_text_contents() == sorted(shops)
    page.locator("#rows .item").first.click()
    assert page.locator("body :is(img, i, a[href], svg a)").count() == 0
    assert page.locator("h1").count() == 1


def test_an_empty_result_says_why_and_shows_its_items(open_report):
    page = open_report(sqlminer.mine(baskets_of("a x2; b"), min_count=1).rules)
    assert "no basket holds two items" in page.inner_text("#findings")
    assert column(page, 1) == ["a", "b"]
    assert "no rules" in open_report(sqlminer.mine(baskets_of("a; b"), min_count=5).rules).inner_text("#findings")


def test_item_patterns_and_recommendations_get_a_table(open_report):
    baskets = baskets_of("ab x3; a x2; c")
    page = open_report(sqlminer.mine(baskets, closed_per_item=2).item_patterns)
    assert column(page, 4) == ["5", "3", "3"]
    assert page.locator("#commonest-chart .ytick").all_text_contents() == ["a + b"]
    assert "b" in open_report(sqlminer.mine(baskets, min_count=1).recommend(["a"])).inner_text("#rows tbody")


def test_a_large_result_is_chosen_from_and_says_so(tmp_path):
    bundle = [f"a rather long name for the product {number}" for number in range(11)]
    result = sqlminer.mine([bundle] * 30 + [["tea", "jam"]] * 2 + [["other"]] * 60, min_count=2)
    result.report(tmp_path / "report.html")
    kept, total = embedded_table(tmp_path / "report.html"), 3**11 - 2**12 + 1 + 2
    assert f"holds {len(kept['rows']):,} of the {total:,} rules" in (tmp_path / "report.html").read_text("utf-8")
    assert len(kept["rows"]) <= content.MOST_ROWS
    assert ["tea", "tea"] in kept["items"]
    assert (tmp_path / "report.html").stat().st_size < 10_000_000


def test_the_table_keeps_within_its_bytes(by_store, tmp_path, monkeypatch):
    monkeypatch.setattr(table, "MOST_BYTES", 9_000)
    by_store.report(tmp_path / "report.html")
    kept = embedded_table(tmp_path / "report.html")
    assert 5_000 < len(json.dumps(kept, separators=(",", ":"))) <= 9_000
    assert f"holds {len(kept['rows'])} of the" in (tmp_path / "report.html").read_text("utf-8")


def test_rows_are_chosen_and_segments_compared_on_every_engine(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(content, "MOST_ROWS", 2)
    lines = engine.load_baskets("lines", baskets_of("ab; c; ab; c x3"), shop=["x"] * 2 + [None] * 4)
    options = {"segment_by": "shop", "min_baskets": 1, "min_count": 1, "max_length": 2}
    with sqlminer.mine(lines, db=engine.db, basket="basket", item="item", **options) as result:
        result.report(tmp_path / "report.html")
    rows = embedded_table(tmp_path / "report.html")["rows"]
    assert [(row[0], row[6]) for row in rows] == [("(no value)", 4), ("(no value)", 4), ("x", 2), ("x", 2)]
    assert '"text": [["25%", "50%"]]' in (tmp_path / "report.html").read_text("utf-8")


def test_plot_gives_figures(by_store, orders):
    charts = by_store.plot()
    assert list(charts) == ["network", "segments", "scatter", "levels"]
    dots = charts["scatter"].data[0]
    assert set(dots.y) <= {round(rule.confidence, 4) for rule in by_store.rules}
    assert 1000 < len(dots.y) <= 2500
    compared = charts["segments"]
    for label, cells in zip(compared.layout.yaxis.ticktext, compared.data[0].text, strict=True):
        for store, cell in zip(compared.layout.xaxis.ticktext, cells, strict=True):
            count = sum(set(label.split("<br>+ ")) <= basket for basket in orders[store])
            if count < 15:
                assert cell == "–"
            else:
                assert float(cell[:-1]) == pytest.approx(100 * count / len(orders[store]), abs=0.5)


def test_a_report_is_html(by_store, tmp_path):
    with pytest.raises(UsageError, match=r"Use \.html"):
        by_store.report(tmp_path / "report.csv")
