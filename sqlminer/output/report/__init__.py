"""The report: one HTML file for people who will not run a query, and its charts for a notebook."""

from sqlminer.output.report.charts import Charts, plot
from sqlminer.output.report.page import render_page

__all__ = ["Charts", "plot", "render_page"]
