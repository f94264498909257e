"""From a table, a query, a file or a frame to lines."""

from sqlminer.sources.pipeline import read_lines

__all__ = ["read_lines"]
