"""The strongest rules as a network. Each cluster is a ring in a grid, with its names on the outside."""

from math import ceil, cos, pi, sin

from sqlminer.output.report.content import Content
from sqlminer.output.report.figures import BLUE, GREY, Chart, Json, figure, plain, tooltip
from sqlminer.output.report.highlights import strongest_first
from sqlminer.output.report.rule import Rule

MOST_LINKS, MOST_CLUSTERS, LARGEST_CLUSTER, MOST_SEGMENTS, COLUMNS = 45, 9, 6, 12, 3
LARGEST_ALONE, _ROW_HEIGHT = 14, 210
_COLOURS = (BLUE, "#d9730d", "#2a9069", "#a8437f", "#6b5bb5", "#a68a00", "#1793ad", "#c2453d", "#5c6f82")

#: One side of a rule.
Node = tuple[object, ...]


def network(content: Content) -> Chart | None:
    links = {name: found for name, rules in content.rules_by_segment.items() if (found := _links(rules))}
    clusters = {name: _clusters(links[name], LARGEST_CLUSTER) for name in list(links)[:MOST_SEGMENTS]}
    if not clusters:
        return None
    most = max(map(len, clusters.values()))
    rows, columns, is_alone = ceil(most / COLUMNS), min(most, COLUMNS), most == 1
    if is_alone:  # such as everything that leads to one target, which may have the whole chart
        clusters = {name: _clusters(links[name], LARGEST_ALONE)[:1] for name in clusters}
    drawings = {name: _draw(links[name], each, content, is_alone) for name, each in clusters.items()}
    owners = [name for name, traces in drawings.items() for _ in traces]
    buttons = [
        {"label": plain(name, lines=1), "method": "restyle", "args": [{"visible": [name == each for each in owners]}]}
        for name in drawings
    ]
    menu = {"buttons": buttons, "x": 0, "xanchor": "left", "y": 1, "yanchor": "bottom"}
    return Chart(
        "The network of items",
        f"Only the strongest links are drawn. The thicker a line, the more {content.unit} it adds over chance."
        + " Dotted lines run between groups." * (not is_alone)
        + f" The menu has the {len(clusters)} largest segments." * (len(links) > len(clusters)),
        figure(
            [trace | {"visible": name == owners[0]} for name, traces in drawings.items() for trace in traces],
            (2 if is_alone else rows) * _ROW_HEIGHT + 50,
            xaxis={"visible": False, "range": [-0.55, columns - 0.45], "fixedrange": True},
            yaxis={"visible": False, "range": [0.32, -0.32] if is_alone else [rows - 0.55, -0.45], "fixedrange": True},
            updatemenus=[menu] if content.segments else [],
        ),
    )


def _links(rules: list[Rule]) -> list[Rule]:
    """The strongest of the shortest rules, without their mirrors."""
    ranked = strongest_first(rules)
    ranked = [rule for rule in ranked if rule.is_solid] or ranked
    shortest = min((len(rule.items) for rule in ranked), default=0)
    links: dict[frozenset[object], Rule] = {}
    for rule in ranked:
        if len(rule.items) == shortest:
            links.setdefault(rule.items, rule)
    return list(links.values())[:MOST_LINKS]


def _clusters(links: list[Rule], largest: int) -> list[list[Node]]:
    """Each link in turn merges the clusters at its ends, unless that would make one too large to read."""
    clusters = [[node] for node in dict.fromkeys(node for link in links for node in (link.antecedent, link.consequent))]
    for link in links:
        ends = [cluster for cluster in clusters if link.antecedent in cluster or link.consequent in cluster]
        if len(ends) == 2 and len(ends[0]) + len(ends[1]) <= largest:
            ends[0] += ends[1]
            clusters.remove(ends[1])
    return [cluster for cluster in clusters if len(cluster) > 1][:MOST_CLUSTERS]


def _draw(links: list[Rule], clusters: list[list[Node]], content: Content, is_alone: bool) -> list[Json]:
    places: dict[Node, tuple[float, float]] = {}
    colours, labels, sides = {}, [], []
    for number, cluster in enumerate(clusters):
        row, column = divmod(number, COLUMNS)
        for turn, node in enumerate(cluster):
            angle = 2 * pi * turn / len(cluster) + (pi / 2 if len(cluster) == 2 else 0)
            across, up = round(sin(angle), 3), round(cos(angle), 3)
            places[node], colours[node] = (column + 0.16 * across, row - 0.25 * up), _COLOURS[number]
            beside, above = "right" if across > 0 else "left", "top" if up > 0 else "bottom"
            labels.append(plain(content.names(node), *((13, 3) if across and not is_alone else (40, 1))))
            sides.append(f"middle {beside}" if across else f"{above} center")
    drawn = [link for link in links if link.antecedent in places and link.consequent in places]
    lines: list[Json] = []
    for link in reversed(drawn):
        (x, y), (to_x, to_y), colour = places[link.antecedent], places[link.consequent], colours[link.antecedent]
        inside = {"color": colour, "width": 1 + 6 * link.extra / drawn[0].extra}
        line = inside if colour == colours[link.consequent] else {"color": GREY, "width": 1.5, "dash": "dot"}
        # Three points, so that the middle of the line answers the pointer.
        points = {"x": [x, (x + to_x) / 2, to_x], "y": [y, (y + to_y) / 2, to_y]}
        hover = {"hovertext": tooltip(link, content), "hoverinfo": "text"}
        lines.append({"type": "scatter", "mode": "lines", "line": line, "opacity": 0.5, **points, **hover})
    nodes = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [x for x, _ in places.values()],
        "y": [y for _, y in places.values()],
        "text": labels,
        "textposition": sides,
        "textfont": {"size": 10.5 if not is_alone and max(len(content.names(node)) for node in places) > 22 else 13},
        "hovertext": [plain(content.names(node)) for node in places],
        "hoverinfo": "text",
        "marker": {"size": 16, "color": list(colours.values()), "line": {"color": "white", "width": 2}},
        "cliponaxis": False,
    }
    return [*lines, nodes]
