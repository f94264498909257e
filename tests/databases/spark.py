"""Local Spark."""

import os
import re
import socket
import sys
import tempfile
import time
from contextlib import contextmanager
from unittest import mock

from databases.warehouse import Warehouse

_LEAN_JAVA = "-XX:+UseSerialGC -XX:MetaspaceSize=512m"
#: Java's optimising compiler costs time in the first minutes. Only a session that many tests share earns that back.
_SHORT_LIVED_JAVA = f"{_LEAN_JAVA} -XX:TieredStopAtLevel=1"
#: A source that would take days to read.
ENDLESS = "SELECT id AS basket, 'a' AS item FROM range(10000000000000) WHERE xxhash64(id) = 1"


@contextmanager
def running_spark(master="local[2]", memory="2g", java_options=_SHORT_LIVED_JAVA, more=None):
    """A classic session with Spark's default SQL settings, on the loopback interface, with a folder of its own."""
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    with tempfile.TemporaryDirectory(prefix="sqlminer_spark_", ignore_cleanup_errors=True) as folder:
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.memory": memory,
            "spark.driver.extraJavaOptions": f"{java_options} -XX:ReservedCodeCacheSize=400m",
            "spark.executor.extraJavaOptions": java_options,
            "spark.sql.warehouse.dir": f"{folder}/warehouse",
            "spark.ui.enabled": False,
            "spark.ui.showConsoleProgress": False,
            "spark.log.level": "ERROR",
            **(more or {}),
        }
        session = SparkSession.builder.master(master).config(map=settings).getOrCreate()
        try:
            yield session
        finally:
            session.stop()


class ConnectServer:
    """One JVM, reached by a classic session and at a Spark Connect URL."""

    def __init__(self, classic, port):
        self.classic, self.port, self.url = classic, port, f"sc://127.0.0.1:{port}"

    def has_cache(self):
        return not self.classic._jsparkSession.sharedState().cacheManager().isEmpty()

    def open_sessions(self):
        service = getattr(self.classic._jvm, "org.apache.spark.sql.connect.service.SparkConnectService$")
        return getattr(service, "MODULE$").sessionManager().listActiveSessions().size()

    def wait_for_a_long_job(self):
        earlier = set()
        while not earlier & (jobs := set(self.classic.sparkContext.statusTracker().getActiveJobsIds())):
            earlier = jobs
            time.sleep(1)

    def comes_to_rest(self):
        """Whether all tasks end within a minute."""
        status = self.classic.sparkContext._jsc.sc().statusTracker()
        for _ in range(600):
            if not (len(status.getActiveJobIds()) or any(each.numRunningTasks() for each in status.getExecutorInfos())):
                return True
            time.sleep(0.1)
        return False


@contextmanager
def running_connect_server():
    port = free_port()
    settings = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        # The rest only saves time.
        "spark.sql.shuffle.partitions": 2,
        "spark.sql.adaptive.enabled": False,
        "spark.sql.codegen.wholeStage": False,
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.sql.artifact.isolation.enabled": False,
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.ui.retainedExecutions": 10,
        "spark.sql.maxPlanStringLength": 100,
        "spark.sql.autoBroadcastJoinThreshold": -1,
        "spark.ui.retainedJobs": 50,
        "spark.ui.retainedStages": 50,
        "spark.broadcast.compress": False,
        "spark.shuffle.compress": False,
        "spark.log.level": "OFF",
    }
    with running_spark(memory="3g", java_options=f"{_LEAN_JAVA} -Xms3g", more=settings) as classic:
        yield ConnectServer(classic, port)


@contextmanager
def connect_session(url):
    """pyspark's builder switches the process over to Connect, until this ends."""
    from pyspark.sql import SparkSession

    with mock.patch.dict(os.environ):
        session = SparkSession.builder.remote(url).create()
        try:
            yield session
        finally:
            session.stop()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


class Spark(Warehouse):
    name, stride = "spark", 7
    any_case = "{} COLLATE UNICODE_CI"
    contrary_settings = ("SET spark.sql.parser.escapedStringLiterals = true", "SET spark.sql.cteRecursionRowLimit = 5")

    def create(self, table, rows):
        from pyspark.sql.pandas.types import from_arrow_schema

        schema = from_arrow_schema(rows.schema, prefer_timestamp_ntz=True)
        self.db.createDataFrame(rows, schema).coalesce(2).write.mode("overwrite").saveAsTable(table)

    def another(self):
        session = self.db.newSession()
        session.catalog.setCurrentDatabase(self.db.catalog.currentDatabase())
        return session

    def sql(self, statement):
        if change := re.fullmatch(r"(?:DELETE FROM|UPDATE) (\S+)(?: SET (\w+) = (.*?))?(?: WHERE (.*))?", statement):
            self._rewrite(*change.groups())
            return []
        return list(map(tuple, self.db.sql(statement).collect()))

    def _rewrite(self, table, column, value, condition):
        """Spark's own tables take no UPDATE or DELETE."""
        from pyspark.sql.functions import expr

        rows, condition = self.db.table(table), condition or "TRUE"
        if column:
            rows = rows.withColumn(column, expr(f"if({condition}, {value}, {column})"))
        else:
            rows = rows.where(f"({condition}) IS NOT TRUE")
        rows.localCheckpoint().write.insertInto(table, overwrite=True)

    def objects(self):
        schemas = [name for (name,) in self.sql("SHOW DATABASES")]
        return {name for schema in schemas for _, name, _ in self.sql(f"SHOW TABLES IN {self.quote(schema)}")}
