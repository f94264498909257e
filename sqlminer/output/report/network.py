"""The strongest findings as a network, or else the commonest rules.

Each cluster is a ring in a grid, with its names on the outside.
"""

from math import ceil, cos, pi, sin

from sqlminer.output.report.content import Content
from sqlminer.output.report.figures import BLUE, GREY, Chart, Json, figure, plain, tooltip
from sqlminer.output.report.rule import Rule

MOST_LINKS, MOST_CLUSTERS, LARGEST_CLUSTER, MOST_SEGMENTS, COLUMNS = 45, 9, 6, 12, 3
LARGEST_ALONE, _ROW_HEIGHT = 14, 210
_COLOURS = (BLUE, "#d9730d", "#2a9069", "#a8437f", "#6b5bb5", "#a68a00", "#1793ad", "#c2453d", "#5c6f82")

#: One side of a rule.
Node = tuple[object, ...]


def network(content: Content) -> Chart | None:
    rules: list[Rule] = [*content.strongest] or sorted(content.rules, key=lambda rule: (-rule.count, -rule.confidence))
    groups = content.by_segment(rules)
    links = {name: _links(groups[name]) for name in list(groups)[:MOST_SEGMENTS]}
    if not links:
        return None
    return Chart(
        "The network of items",
        (
            "The strongest findings. The thicker a line, the more evidence it has."
            if content.strongest
            else f"The commonest rules, which may be chance. The thicker a line, the more {content.unit} it has."
        )
        + f" The menu has the {len(links)} largest segments." * (len(groups) > len(links)),
        _grid(links, content, COLUMNS),
        narrow=_grid(links, content, 1),
    )


def _grid(links: dict[str, list[Rule]], content: Content, columns: int) -> Json:
    clusters = {name: _clusters(each, LARGEST_CLUSTER) for name, each in links.items()}
    most = max(map(len, clusters.values()))
    is_alone = most == 1 and columns > 1
    if is_alone:  # such as everything that leads to one target, which may have the whole chart
        clusters = {name: _clusters(links[name], LARGEST_ALONE)[:1] for name in clusters}
    columns = min(most, columns)
    drawings = {name: _draw(links[name], each, content, columns, is_alone) for name, each in clusters.items()}
    owners = [name for name, traces in drawings.items() for _ in traces]

    def size(name: str) -> tuple[int, list[float]]:
        rows = ceil(len(clusters[name]) / columns)
        return (2 if is_alone else rows) * _ROW_HEIGHT + 50, [0.32, -0.32] if is_alone else [rows - 0.55, -0.45]

    def button(name: str) -> Json:
        layout = dict(zip(("height", "yaxis.range"), size(name), strict=True))
        traces = {"visible": [name == each for each in owners]}
        return {"name": name, "label": plain(name, lines=1), "method": "update", "args": [traces, layout]}

    height, span = size(owners[0])
    menu = {"buttons": list(map(button, drawings)), "x": 0, "xanchor": "left", "y": 1, "yanchor": "bottom"}
    return figure(
        [trace | {"visible": name == owners[0]} for name, traces in drawings.items() for trace in traces],
        height,
        xaxis={"visible": False, "range": [-0.55, columns - 0.45], "fixedrange": True},
        yaxis={"visible": False, "range": span, "fixedrange": True},
        updatemenus=[menu] if content.segments else [],
    )


def _links(ranked: list[Rule]) -> list[Rule]:
    """The first of the shortest rules, without their mirrors."""
    shortest = min(len(rule.items) for rule in ranked)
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


def _draw(links: list[Rule], clusters: list[list[Node]], content: Content, columns: int, is_alone: bool) -> list[Json]:
    places: dict[Node, tuple[float, float]] = {}
    colours, labels, sides = {}, [], []
    for number, cluster in enumerate(clusters):
        row, column = divmod(number, columns)
        for turn, node in enumerate(cluster):
            angle = 2 * pi * turn / len(cluster) + (pi / 2 if len(cluster) == 2 else 0)
            across, up = round(sin(angle), 3), round(cos(angle), 3)
            places[node], colours[node] = (column + 0.16 * across, row - 0.25 * up), _COLOURS[number]
            beside, above = "right" if across > 0 else "left", "top" if up > 0 else "bottom"
            labels.append(
                plain(content.names(node), *((13, 3) if across and not is_alone else (40 if is_alone else 36, 1)))
            )
            sides.append(f"middle {beside}" if across else f"{above} center")
    drawn = [link for link in links if link.antecedent in places and link.consequent in places]
    if columns == 1:  # a line to another cluster would run through those between
        drawn = [link for link in drawn if colours[link.antecedent] == colours[link.consequent]]
    lines: list[Json] = []
    for link in reversed(drawn):
        (x, y), (to_x, to_y), colour = places[link.antecedent], places[link.consequent], colours[link.antecedent]
        inside = {"color": colour, "width": 1 + 6 * link.weight / drawn[0].weight}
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
