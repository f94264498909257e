"""What the objects of a stored result are called."""

import re
from dataclasses import dataclass

from sqlminer.errors import UsageError
from sqlminer.options import Options
from sqlminer.sql import Dialect, Table, user_sql

MANIFEST, VERBATIM, LEASE = "run", "verbatim", "lease"
#: The views that carry the result's name. The manifest comes last, as it does when they are switched.
PUBLIC_VIEWS = ("itemsets", "rules", "rule_items", "item_patterns", "segments", MANIFEST)
#: Opens the name of every table and view that belongs to one run.
RUN_ID = re.compile(r"sqlminer_[0-9a-f]{8}(?=_)")
#: The same for LIKE.
ANY_RUN_ID = "sqlminer_" + "_" * 8
_LONGEST_NAME = 63 - len("_item_patterns")  # PostgreSQL silently cuts names at 63 bytes


def public_views(options: Options) -> list[str]:
    absent = ("itemsets", "rules", "rule_items") if options.closed_per_item else ("item_patterns",)
    return [view for view in PUBLIC_VIEWS if view not in absent]


def part_name(run_id: str, part: str) -> str:
    return f"{run_id}_stored_{part}"


def public_part(view: str) -> str:
    """The part that a public view shows. The part called segments is the lattice's table."""
    return "segment_list" if view == "segments" else view


@dataclass(frozen=True)
class Schema:
    dialect: Dialect
    #: Empty for the connection's current schema.
    parts: tuple[str, ...] = ()

    @property
    def sql(self) -> str:
        return ".".join(map(self.dialect.quote, self.parts))

    @property
    def ignores_case(self) -> bool:
        return self.dialect.name in ("duckdb", "spark")

    def qualify(self, name_sql: str) -> str:
        return f"{self.sql}.{name_sql}" if self.parts else name_sql

    def catalog(self) -> str:
        """A query for the tables and views of the database, with those of this schema marked `is_here`."""
        return self.dialect.render(f"stored/catalog/{self.dialect.name}", schema=self)

    def part(self, run_id: str, part: str) -> Table:
        """One of the tables and views that hold a run's result."""
        return Table(part, self.qualify(part_name(run_id, part)))


@dataclass(frozen=True)
class ResultName:
    schema: Schema
    base: str

    @classmethod
    def parse(cls, text: str, dialect: Dialect) -> "ResultName":
        *schema, base = user_sql.name_parts(text, dialect)
        if len(base.encode()) > _LONGEST_NAME:
            raise UsageError(f"The name {base} is too long for a stored result. Keep it to {_LONGEST_NAME} bytes.")
        if RUN_ID.match(f"{base.lower()}_"):
            raise UsageError(f"Names like {base} are kept for work tables. Choose another.")
        if dialect.name == "bigquery" and not schema:
            raise UsageError(f'A BigQuery view needs its dataset: write `into="my_dataset.{base}"`.')
        return cls(Schema(dialect, tuple(schema)), base)

    def __str__(self) -> str:
        """As a user would write it, with quotes only where they are needed."""
        dialect = self.schema.dialect
        plain = {"postgres": r"[a-z_][a-z0-9_]*", "snowflake": r"[A-Z_][A-Z0-9_]*"}.get(dialect.name, r"\w+")
        parts = (*self.schema.parts, self.base)
        return ".".join(part if re.fullmatch(plain, part) else dialect.quote(part) for part in parts)

    def view_name(self, view: str) -> str:
        """As the catalog spells it."""
        return f"{self.base}_{view.upper() if self.schema.dialect.name == 'snowflake' else view}"

    def view(self, view: str) -> Table:
        return Table(view, self.schema.qualify(self.schema.dialect.quote(self.view_name(view))), "view")
