"""Writing SQL: dialects, templates and scripts. Nothing here touches a database."""

from sqlminer.sql.dialect import Dialect
from sqlminer.sql.script import Batch, Script
from sqlminer.sql.tables import Column, ColumnKind, Row, Schema, Statement, Table, spelt

__all__ = ["Batch", "Column", "ColumnKind", "Dialect", "Row", "Schema", "Script", "Statement", "Table", "spelt"]
