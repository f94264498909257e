"""The report's charts, outside the report."""

from typing import Any

from sqlminer.errors import require
from sqlminer.output.report.charts import draw
from sqlminer.output.report.content import Content
from sqlminer.results.query import Query


class Charts(dict[str, Any]):
    """Plotly figures by name. A notebook shows them all."""

    def __repr__(self) -> str:
        return f"<charts: {', '.join(self) or 'none'}>"

    def _ipython_display_(self) -> None:
        for figure in self.values():
            figure.show()


def plot(relation: Query) -> Charts:
    figure = require("plotly.graph_objects", "report").Figure
    charts = draw(Content(relation)).items()
    return Charts({name: figure(chart.figure).update_layout(title=chart.title, margin_t=90) for name, chart in charts})
