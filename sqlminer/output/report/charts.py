"""The charts of a result. One that has nothing to show is left out."""

from collections.abc import Callable, Iterable
from math import ceil, log10
from typing import Any

from sqlminer.errors import require
from sqlminer.output.report.comparison import compare
from sqlminer.output.report.content import Content
from sqlminer.output.report.figures import BLUE, GREY, INK, Chart, Json, figure, named_axis, plain, tooltip
from sqlminer.output.report.network import network
from sqlminer.results.query import Query

LEADING_DOTS, OTHER_DOTS, MOST_BARS, MOST_TICKS = 1_000, 1_500, 15, 4
_WARM = [[0, "#c9d6e3"], [0.35, "#5b9bd5"], [0.7, "#5b3f9e"], [1, "#d6336c"]]
#: No key can reach a legend.
_NO_CLICKS = {"itemclick": False, "itemdoubleclick": False}


class Charts(dict[str, Any]):
    """Plotly figures by name. A notebook shows them all."""

    def __repr__(self) -> str:
        return f"<charts: {', '.join(self) or 'none'}>"

    def _ipython_display_(self) -> None:
        for each in self.values():
            each.show()


def plot(relation: Query) -> Charts:
    make = require("plotly.graph_objects", "report").Figure
    charts = draw(Content(relation), (commonest, network, segments, scatter, levels))
    return Charts(
        {name: make(each.figure).update_layout(title=each.title, margin_t=90) for name, each in charts.items()}
    )


def draw(content: Content, kinds: Iterable[Callable[[Content], Chart | None]] = ()) -> dict[str, Chart]:
    """Without `kinds`, those of the page. It compares the segments in a table, which a phone can scroll."""
    charts = {kind.__name__: kind(content) for kind in kinds or (commonest, network, scatter, levels)}
    return {name: chart for name, chart in charts.items() if chart}


def scatter(content: Content) -> Chart | None:
    if not content.rules:
        return None
    places = range(len(content.rules))
    leading, rest = places[:LEADING_DOTS], places[LEADING_DOTS:]
    drawn = sorted([*leading, *rest[:: ceil(len(rest) / OTHER_DOTS) or 1]], key=lambda at: content.rules[at].lift)
    rules, supports = [content.rules[at] for at in drawn], [content.shown.rows[at]["support"] for at in drawn]
    ticks = [step * 10.0**power for power in range(-2, 8) for step in (1, 2, 5)]
    if rules[-1].lift < 5 * rules[0].lift:
        ticks = [float(f"{rules[0].lift + (rules[-1].lift - rules[0].lift) * step / 4:.3g}") for step in range(5)]
    scale = {"tickvals": list(map(log10, ticks)), "ticktext": [f"{tick:,g}×" for tick in ticks]}
    low, high = min(supports), max(supports)
    spread = {"type": "log", "tickvals": _few_ticks(low, high)} if high > 8 * low else {"nticks": 5}
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [float(f"{support:.4g}") for support in supports],
        "y": [round(rule.confidence, 4) for rule in rules],
        "hovertext": [tooltip(rule, content) for rule in rules],
        "hoverinfo": "text",
        "marker": {
            "size": 7 if len(rules) > 200 else 12,
            "opacity": 0.8,
            "color": [round(log10(rule.lift), 3) for rule in rules],
            "colorscale": _WARM,
            "colorbar": {"title": {"text": "Lift"}, "thickness": 12, "outlinewidth": 0, **scale},
        },
    }
    return Chart(
        "How common and how reliable",
        "Each dot is a rule. Those further right are more common, those higher up hold more often, and the "
        "colour is the lift. A high lift alone does not make a finding."
        + f" It shows {len(rules):,} rules: the top of the table, and a sample of the rest."
        * (len(rules) < content.shown.total),
        figure(
            [dots],
            460,
            xaxis={"title": {"text": f"Support: share of all {content.unit}"}, "tickformat": ".3~%", **spread},
            yaxis={"title": {"text": "Confidence"}, "tickformat": ".0%"},
        ),
    )


def _few_ticks(low: float, high: float) -> list[float]:
    """For a logarithmic axis, on which Plotly's own would overlap on a phone."""
    for steps in ((1, 2, 5), (1, 3), (1,)):
        ticks = [tick for power in range(-12, 1) for step in steps if low <= (tick := step * 10.0**power) <= high]
        if len(ticks) <= MOST_TICKS:
            break
    return ticks[:: ceil(len(ticks) / MOST_TICKS)]


def segments(content: Content) -> Chart | None:
    if not (comparison := compare(content)):
        return None
    names, itemsets = [segment.name for segment in comparison.segments], list(comparison.rows)
    cells = {
        "type": "heatmap",
        "z": [[cell.shade for cell in row] for row in comparison.rows.values()],
        "zmin": 0,
        "zmax": 1,
        "text": [[cell.text for cell in row] for row in comparison.rows.values()],
        "texttemplate": "%{text}",
        "textfont": {"size": 13, "color": INK},
        "colorscale": [[0, "#f6f8fa"], [1, "#6fa8e4"]],
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 3,
        "ygap": 3,
    }
    labels = ["<br>+ ".join(plain(content.name(item), 40, 1) for item in itemset) for itemset in itemsets]
    return Chart(
        comparison.title,
        comparison.caption,
        figure(
            [cells],
            70 + len(itemsets) * (6 + 17 * max(map(len, itemsets))),
            xaxis=named_axis([plain(name, 14) for name in names], side="top", ticks=""),
            yaxis=named_axis(labels, autorange="reversed", tickfont={"size": 12}, ticks="", ticklabelstandoff=6),
        ),
    )


def commonest(content: Content) -> Chart | None:
    """For itemsets and item patterns."""
    if content.shown.name not in ("itemsets", "item_patterns") or not content.shown.rows:
        return None
    rows = [row for row in content.shown.rows if len(row["items"]) > 1] or content.shown.rows
    counts = {(content.names(row["items"]), content.segment_of(row)): row["count"] for row in rows}
    top = sorted(counts, key=lambda key: -counts[key])[:MOST_BARS]
    bars = {"type": "bar", "orientation": "h", "x": [counts[key] for key in top], "marker": {"color": BLUE}}
    labels = [f"{segment}: {items}" if segment else items for items, segment in top]

    def bar_chart(label_width: int, lines: int) -> Json:
        return figure(
            [bars | {"texttemplate": "%{x:,}", "hoverinfo": "skip"}],
            40 + 18 * lines * len(top),
            xaxis={"visible": False},
            yaxis=named_axis(
                [plain(label, label_width, lines) for label in labels], autorange="reversed", ticklabelstandoff=6
            ),
        )

    return Chart(
        "The commonest combinations" if len(rows[0]["items"]) > 1 else "The commonest items",
        f"The number of {content.unit} with each, among those in the table.",
        bar_chart(50, 2),
        narrow=bar_chart(20, 4),
    )


def levels(content: Content) -> Chart | None:
    rounds = content.run.summary.levels
    if not any(level.candidates for level in rounds):
        return None
    series = {
        "Candidates": ([level.candidates for level in rounds], GREY),
        "Left after pruning": ([level.candidates - level.pruned for level in rounds], "#7fa9d8"),
        "Frequent": ([level.frequent for level in rounds], BLUE),
    }
    style = {"type": "bar", "hovertemplate": "%{y:,}"}
    return Chart(
        "Candidates and survivors",
        "The search grows combinations one item at a time. A candidate is pruned if a part of it is already known "
        "to be rare; the rest are counted, and the frequent ones survive. The scale is logarithmic.",
        figure(
            [style | {"name": name, "y": counts, "marker": {"color": hue}} for name, (counts, hue) in series.items()],
            320,
            xaxis=named_axis([str(level.length) for level in rounds], title={"text": "Items in the combination"}),
            yaxis={"type": "log", "dtick": 1, "tickformat": "~s", "fixedrange": True},
            hovermode="x unified",
            showlegend=True,
            legend={"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"} | _NO_CLICKS,
        ),
    )
