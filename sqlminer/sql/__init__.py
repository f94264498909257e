"""Writing SQL: dialects, templates and scripts. Nothing here touches a database."""

from sqlminer.sql.dialects import DIALECTS, Dialect
from sqlminer.sql.script import Column, Row, Script, Statement, Table

__all__ = ["DIALECTS", "Column", "Dialect", "Row", "Script", "Statement", "Table"]
