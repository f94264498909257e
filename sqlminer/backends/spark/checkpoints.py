"""Work tables as Spark checkpoints, and planner settings that fit the size of each statement.

Most statements of a run read a few thousand rows, and then Spark's usual plan, with a job for each exchange and
freshly compiled code for each stage, costs far more than the work itself.
"""

from functools import reduce
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import ArrayType

#: A table this small is kept in one partition, where joins and aggregates need no exchange.
_SMALL_ROWS = 50_000
#: Up to here, one task for each core is enough, and replanning between stages does not pay.
_MEDIUM_ROWS = 5_000_000
#: A row with a list weighs as much as this many others, since it is going to be unnested.
_ROWS_A_LIST = 20
_BYTES_A_ROW = 4  # of a compressed source, at the least
_GENERATED_LEAVES = ("OneRowRelation", "Range", "CTERelationRef", "UnionLoopRef")
_SMALL_SETTINGS = {
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.maxSinglePartitionBytes": str(2**63 - 1),
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.shuffle.partitions": "1",
}


class Checkpoints:
    """Each is a temporary view over stored rows. A cached table would be read again from a source that may change."""

    def __init__(self, session: SparkSession) -> None:
        self.session = session
        #: By view name: the JVM's RDDs, each with its number of rows.
        self._parts: dict[str, list[tuple[Any, int]]] = {}
        #: By RDD id: the size of its table, in rows of plain values.
        self._sizes: dict[int, int] = {}

    def add(self, name: str, frame: DataFrame) -> int:
        """Append the frame's rows to this table, and return how many they are."""
        rdd = frame.localCheckpoint(eager=False)._jdf.logicalPlan().rdd()
        added = int(rdd.count())
        parts = self._parts.setdefault(name, [])
        parts.append((rdd, added))
        total = sum(rows for _, rows in parts)
        size = total * (_ROWS_A_LIST if any(isinstance(field.dataType, ArrayType) for field in frame.schema) else 1)
        self._sizes[rdd.id()] = size
        # A checkpoint's own frame inherits its query's size estimate, whose digits multiply from level to level.
        session, schema = self.session._jsparkSession, frame._jdf.schema()
        frames = [DataFrame(session.internalCreateDataFrame(part, schema, False), self.session) for part, _ in parts]
        whole = reduce(lambda above, below: above.union(below), frames)
        # The limit cuts nothing off. It tells the planner the size.
        (whole.coalesce(1).limit(total) if size <= _SMALL_ROWS else whole).createOrReplaceTempView(name)
        return added

    def release(self, name: str) -> None:
        self.session.catalog.dropTempView(name)
        for rdd, _ in self._parts.pop(name, []):
            self._sizes.pop(rdd.id(), None)
            rdd.unpersist(False)

    def settings_for(self, frame: DataFrame) -> dict[str, str]:
        """By its largest input. A statement on large data keeps the session's own settings."""
        leaves = frame._jdf.queryExecution().optimizedPlan().collectLeaves()
        largest = max(self._leaf_rows(leaves.apply(place)) for place in range(leaves.size()))
        if largest > _MEDIUM_ROWS:
            return {}
        cores = str(self.session.sparkContext.defaultParallelism)
        medium = {"spark.sql.adaptive.enabled": "false", "spark.sql.shuffle.partitions": cores}
        return medium if largest > _SMALL_ROWS else medium | _SMALL_SETTINGS

    def _leaf_rows(self, leaf: Any) -> int:
        kind = leaf.nodeName()
        if kind in _GENERATED_LEAVES:
            return 0
        if kind == "LogicalRDD" and (rows := self._sizes.get(leaf.rdd().id())) is not None:
            return rows
        return int(leaf.stats().sizeInBytes()) // _BYTES_A_ROW
