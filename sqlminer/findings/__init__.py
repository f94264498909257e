"""What holds beyond basket size: expected counts, findings and negative pairs. It knows no engine, only a Script."""

from sqlminer.findings.bands import Bands
from sqlminer.findings.expected import add_expected_counts
from sqlminer.findings.search import find

__all__ = ["Bands", "add_expected_counts", "find"]
