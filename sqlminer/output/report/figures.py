"""What all charts share. A figure is Plotly's JSON, which the page and a notebook both draw."""

import html
import textwrap
from dataclasses import dataclass
from typing import Any

from sqlminer.output.report.content import Content, shorten
from sqlminer.output.report.rule import Finding, Rule, percent

Json = dict[str, Any]
INK, BLUE, GREY, RULED = "#1c2733", "#1f5fa8", "#b9c3ce", "#e8ecf0"


@dataclass(frozen=True)
class Chart:
    title: str
    #: How to read it, and what it leaves out.
    caption: str
    figure: Json
    #: What takes its place on a phone, if it would not fit.
    narrow: Json | None = None


def figure(traces: list[Json], height: int, **layout: Any) -> Json:
    axis = {"gridcolor": RULED, "zeroline": False, "automargin": True}
    common = {
        "height": height,
        "font": {"family": "system-ui, Segoe UI, Helvetica, Arial, sans-serif", "size": 13, "color": INK},
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "plot_bgcolor": "white",
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "bordercolor": GREY, "font": {"color": INK}, "align": "left"},
    }
    axes = {name: axis | layout.get(name, {}) for name in ("xaxis", "yaxis")}
    return {"data": traces, "layout": common | layout | axes}


def plain(text: str, width: int = 60, lines: int = 2) -> str:
    """Text, wrapped, that Plotly will not read as markup."""
    wrapped = textwrap.wrap(shorten(text, width * lines), width)
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in wrapped)


def named_axis(names: list[str], **settings: Any) -> Json:
    """Places 0, 1, 2 and so on, under names, which may then repeat or look like numbers."""
    return {"tickvals": list(range(len(names))), "ticktext": names, "showgrid": False, "fixedrange": True} | settings


def tooltip(rule: Rule, content: Content) -> str:
    lines = [
        plain(rule.segment, lines=1),
        f"<b>{plain(content.names(rule.antecedent))}<br>→ {plain(content.names(rule.consequent))}</b>",
        f"{rule.count:,} {content.unit}, confidence {percent(rule.confidence)}, lift {rule.lift:,.1f}",
        f"net lift {rule.net_lift:,.1f}" if isinstance(rule, Finding) else "",
    ]
    return "<br>".join(filter(None, lines))
