from sqlminer.backends.store import Backend
from sqlminer.sql import Dialect

BACKEND = Backend(
    Dialect(
        "bigquery",
        "BigQuery",
        identifier_quote="`",
        escapes="text and names",
        has_dotted_fields=True,
        has_wildcard_tables=True,
        source_alias="sqlminer_source",
        has_temporary_views=False,
        needs_schema=True,
        sorts_arrays=False,
        shards=16,
    )
)
