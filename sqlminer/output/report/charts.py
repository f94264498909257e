"""The charts of a result. One that has nothing to show is left out."""

from math import ceil, log10
from typing import Any

from sqlminer.errors import require
from sqlminer.output.report.content import Content
from sqlminer.output.report.figures import BLUE, GREY, INK, Chart, figure, named_axis, plain, tooltip
from sqlminer.output.report.highlights import find
from sqlminer.output.report.network import network
from sqlminer.output.report.rule import percent
from sqlminer.results.query import Query

LEADING_DOTS, OTHER_DOTS, MOST_BARS, MOST_SEGMENTS, MOST_COMPARED = 1_000, 1_500, 15, 10, 14
_WARM = [[0, "#c9d6e3"], [0.35, "#5b9bd5"], [0.7, "#5b3f9e"], [1, "#d6336c"]]


class Charts(dict[str, Any]):
    """Plotly figures by name. A notebook shows them all."""

    def __repr__(self) -> str:
        return f"<charts: {', '.join(self) or 'none'}>"

    def _ipython_display_(self) -> None:
        for each in self.values():
            each.show()


def plot(relation: Query) -> Charts:
    make, charts = require("plotly.graph_objects", "report").Figure, draw(Content(relation))
    return Charts(
        {name: make(each.figure).update_layout(title=each.title, margin_t=90) for name, each in charts.items()}
    )


def draw(content: Content) -> dict[str, Chart]:
    charts = {chart.__name__: chart(content) for chart in (commonest, network, segments, scatter, levels)}
    return {name: chart for name, chart in charts.items() if chart}


def scatter(content: Content) -> Chart | None:
    if not content.rules:
        return None
    leading, rest = content.rules[:LEADING_DOTS], content.rules[LEADING_DOTS:]
    rules = sorted(leading + rest[:: ceil(len(rest) / OTHER_DOTS) or 1], key=lambda rule: rule.lift)
    ticks = [step * 10.0**power for power in range(-2, 8) for step in (1, 2, 5)]
    if rules[-1].lift < 5 * rules[0].lift:
        ticks = [float(f"{rules[0].lift + (rules[-1].lift - rules[0].lift) * step / 4:.3g}") for step in range(5)]
    scale = {"tickvals": list(map(log10, ticks)), "ticktext": [f"{tick:,g}×" for tick in ticks]}
    supports = [rule.support for rule in rules]
    spread = {"type": "log", "dtick": "D2"} if max(supports) > 8 * min(supports) else {}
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
        "stronger the colour, the further above chance."
        + f" It shows {len(rules):,} rules: the top of the table, and a sample of the rest."
        * (len(rules) < content.total),
        figure(
            [dots],
            460,
            xaxis={"title": {"text": f"Support: share of all {content.unit}"}, "tickformat": ".3~%", **spread},
            yaxis={"title": {"text": "Confidence"}, "tickformat": ".0%"},
        ),
    )


def segments(content: Content) -> Chart | None:
    names = list(content.rules_by_segment)[:MOST_SEGMENTS]
    if len(names) < 2 or not content.highlights:
        return None
    own = [content.rules_by_segment[name] for name in names]
    highlights = content.highlights + [each for rules in own for each in find(rules, ceil(MOST_COMPARED / len(names)))]
    by_items = {each.rule.items: [*each.rule.antecedent, *each.rule.consequent] for each in highlights}
    itemsets = list(by_items.values())[:MOST_COMPARED]
    supports = content.supports(itemsets)
    shares = [[supports.get((place, name), 0) for name in names] for place in range(len(itemsets))]
    cells = {
        "type": "heatmap",
        # Shaded within each row, since the point is where a combination is commonest.
        "z": [[share / (max(row) or 1) for share in row] for row in shares],
        "zmin": 0,
        "zmax": 1,
        "text": [[percent(share) if share else "–" for share in row] for row in shares],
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
        "How the segments differ",
        f"The share of each segment's {content.unit} that have the whole combination. The darkest cell of a row is "
        "where it is commonest. A dash means fewer than that segment's threshold, not necessarily none."
        + f" The chart has the {len(names)} largest segments with rules."
        * (len(names) < len(content.segments)),
        figure(
            [cells],
            70 + len(itemsets) * (6 + 17 * max(map(len, itemsets))),
            xaxis=named_axis([plain(name, 110 // len(names)) for name in names], side="top", tickangle=0, ticks=""),
            yaxis=named_axis(labels, autorange="reversed", tickfont={"size": 12}, ticks="", ticklabelstandoff=6),
        ),
    )


def commonest(content: Content) -> Chart | None:
    """For itemsets and item patterns."""
    if content.shown.name not in ("itemsets", "item_patterns") or not content.rows:
        return None
    rows = [row for row in content.rows if len(row["items"]) > 1] or content.rows
    counts = {(content.names(row["items"]), content.segment_of(row)): row["count"] for row in rows}
    top = sorted(counts, key=lambda key: -counts[key])[:MOST_BARS]
    bars = {"type": "bar", "orientation": "h", "x": [counts[key] for key in top], "marker": {"color": BLUE}}
    labels = [plain(f"{segment}: {items}" if segment else items, 50) for items, segment in top]
    return Chart(
        "The commonest combinations" if len(rows[0]["items"]) > 1 else "The commonest items",
        f"The number of {content.unit} with each, among those in the table.",
        figure(
            [bars | {"texttemplate": "%{x:,}", "hoverinfo": "skip"}],
            40 + 36 * len(top),
            xaxis={"visible": False},
            yaxis=named_axis(labels, autorange="reversed", ticklabelstandoff=6),
        ),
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
            yaxis={"type": "log", "dtick": 1, "tickformat": ","},
            hovermode="x unified",
            showlegend=True,
            legend={"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
        ),
    )
