from sqlminer.backends.connection import Access, Connection, is_a
from sqlminer.backends.spark.store import SparkStore
from sqlminer.backends.store import Backend
from sqlminer.errors import UsageError, flag
from sqlminer.sql import Dialect

DIALECT = Dialect(
    "spark", "Spark", "`", escapes="text", folds_to="lower", ignores_case=True, has_temporary_tables=False, shards=16
)


def connect(db: object, access: Access) -> Connection | None:
    if is_a(db, "pyspark.sql.connect.session", "SparkSession"):
        raise UsageError(
            "sqlminer needs a classic Spark session, and this one uses Spark Connect. "
            f"Run the script that compile writes for {flag('dialect', 'spark')} instead."
        )
    if not is_a(db, "pyspark.sql", "SparkSession"):
        return None
    version = db.version  # type: ignore[attr-defined]
    if tuple(map(int, version.split(".")[:2])) < (4, 1):
        raise UsageError(f"sqlminer needs Spark 4.1 or later, for its recursive queries. This is Spark {version}.")
    from sqlminer.backends.spark.connection import Spark

    return Spark(DIALECT, db)


def home_of(frame: object) -> object:
    return frame.sparkSession if is_a(frame, "pyspark.sql", "DataFrame") else None  # type: ignore[attr-defined]


BACKEND = Backend(DIALECT, connect, SparkStore, "a Spark session", home_of)
