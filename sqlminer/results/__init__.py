"""What users do with a finished run: read it, export it, store it and audit it."""

from sqlminer.results.relation import Relation
from sqlminer.results.result import Result
from sqlminer.results.run import Run

__all__ = ["Relation", "Result", "Run"]
