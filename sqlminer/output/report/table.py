"""The rows of the searchable table, as compact JSON that keeps within a size."""

import math
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from sqlminer.columns import ITEMS
from sqlminer.output.glossary import MEANINGS
from sqlminer.output.report.content import LONGEST_NAME, Content, shorten

MOST_BYTES = 2_000_000
#: Endings of the columns that are shown only if the user named them.
_FOR_SPECIALISTS = ("antecedent_count", "consequent_count", "leverage", "conviction", "fisher_p", "rule_id")


def table_json(content: Content) -> tuple[str, int]:
    """The JSON, safe inside a script element, and how many rows it has."""
    columns, count = _columns(content), len(content.rows)
    while True:
        places: dict[object, int] = {}
        rows = [[_cell(content, number, column, places) for column in columns] for number in range(count)]
        items = [[content.name(item), shorten(str(item), LONGEST_NAME)] for item in places]
        table = {"columns": columns, "rows": rows, "items": items, "unit": content.unit}
        text = htmlsafe_json_dumps(table, separators=(",", ":"), allow_nan=False, ensure_ascii=False)
        if (size := len(text.encode())) <= MOST_BYTES:
            return text, count
        count = int(count * 0.9 * MOST_BYTES / size)


def _columns(content: Content) -> list[dict[str, str]]:
    present, segments = content.shown.columns, content.lattice.segment_names
    measures = content.run.options.measures
    asked = " ".join([*content.shown.filters, *(content.shown.chosen_order or ()), *measures])
    headings = {"antecedent": "If", "consequent": "Then", "count": content.unit}
    columns = [_column("segment", "segment", " · ".join(segments))] if segments and {*segments} <= {*present} else []
    for name in present:
        is_repeat = name.endswith("_text") or (columns and columns[0]["kind"] == "segment" and name in segments)
        if not is_repeat and (not name.endswith(_FOR_SPECIALISTS) or name in asked):
            is_share = "support" in name or "confidence" in name
            kind = "items" if name in ITEMS else "share" if is_share else "value"
            columns.append(_column(name, kind, headings.get(name, name).replace("_", " ").capitalize()))
    return columns + [_column("extra", "extra", "Above chance")] * content.is_rules


def _column(name: str, kind: str, heading: str) -> dict[str, str]:
    return {"name": name, "kind": kind, "heading": heading, "meaning": MEANINGS.get(name, "")}


def _cell(content: Content, number: int, column: dict[str, str], places: dict[object, int]) -> Any:
    row = content.rows[number]
    if column["kind"] == "segment":
        return content.segment_of(row)
    if column["kind"] == "extra":
        return round(content.rules[number].extra)
    value = row[column["name"]]
    if column["kind"] == "items":
        items = value if isinstance(value, list) else [value]
        return [places.setdefault(item, len(places)) for item in items if item is not None]
    if isinstance(value, float):
        return float(f"{value:.6g}") if math.isfinite(value) else "∞"
    return value if value is None or isinstance(value, int) else shorten(str(value), LONGEST_NAME)
