"""Filling in page.html. Everything is inside the one file, Plotly included."""

import re
from pathlib import PurePath

import jinja2

from sqlminer.errors import require
from sqlminer.output.glossary import MEANINGS, may_hold_secrets, settings
from sqlminer.output.report import content as limits
from sqlminer.output.report.charts import draw
from sqlminer.output.report.content import Content
from sqlminer.output.report.highlights import LEAST_LIFT, find
from sqlminer.output.report.rule import percent
from sqlminer.output.report.table import table_json
from sqlminer.results.emptiness import why_no_rules
from sqlminer.results.query import Query

MOST_SQL, MOST_SEGMENTS = 300_000, 100


def render_page(relation: Query, full_sql: bool) -> str:
    content, summary = Content(relation), relation.run.summary
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    environment.filters.update(percent=percent, number="{:,.0f}".format, names=content.names, name=content.name)
    table, kept = table_json(content)
    reason = why_no_rules(relation.run) if content.found_no_rules else None
    segments = content.segments[:MOST_SEGMENTS]
    return environment.get_template("page.html").render(
        title=_title(summary.source),
        content=content,
        summary=summary,
        reason=reason,
        notes=[note for note in summary.notes if note != reason],
        settings=settings(relation, full_sql),
        charts=draw(content),
        segments=[(each, find(content.rules_by_segment.get(each.name, []), 1)) for each in segments],
        table=table,
        kept=kept,
        limits=limits,
        least_lift=LEAST_LIFT,
        meanings=MEANINGS,
        script=relation.run.write_script() if full_sql or not may_hold_secrets(relation.run) else None,
        most_sql=MOST_SQL,
        plotly=require("plotly.offline", "report").get_plotlyjs(),
    )


def _title(source: str) -> str:
    return "the query" if re.match(r"\W*(select|with|from)\s", source, re.IGNORECASE) else PurePath(source).name
