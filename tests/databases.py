"""Real databases for tests and benchmarks: a private PostgreSQL server, local Spark, and one way to load a table."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import pyarrow

from sqlminer.backends import find_dialect

_POSTGRES_TYPES = {
    "string": "TEXT",
    "int32": "INTEGER",
    "int64": "BIGINT",
    "double": "DOUBLE PRECISION",
    "bool": "BOOLEAN",
    "date32[day]": "DATE",
    "timestamp[us]": "TIMESTAMP",
    "list<item: string>": "TEXT[]",
    "list<item: int64>": "BIGINT[]",
}


def postgres_binaries():
    """The folder of initdb, pg_ctl and psql, or None. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class PostgresServer:
    """Listens only on a socket in its own folder. Its default collation is English, which sorts a before B."""

    PASSWORD = "s3cret-Pa55"

    def __init__(self, folder):
        self.folder = folder

    def url(self, database="postgres", user="admin", password=PASSWORD):
        return f"postgresql://{user}:{password}@/{database}?host={self.folder}"

    def connect(self, database="postgres", user="admin", **keywords):
        import psycopg

        return psycopg.connect(self.url(database, user), **keywords)

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with self.connect(autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return name

    def psql(self, url, script):
        """Run a script in the bare client, which stops at the first error."""
        command = [postgres_binaries() / "psql", "-XqAt", "--set=ON_ERROR_STOP=1", url]
        environment = os.environ | {"PGCLIENTENCODING": "UTF8"}
        return subprocess.run(command, input=script, capture_output=True, encoding="utf-8", env=environment)


@contextmanager
def running_postgres():
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    # Not under pytest's folder: that user could not reach it, and a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="sqlminer_pg_", dir="/tmp") as folder:

        def run(program, *arguments):
            command = [postgres_binaries() / program, f"--pgdata={folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PostgresServer.PASSWORD)
        Path(folder, "password").chmod(0o644)
        if user:
            shutil.chown(folder, user)
        locale = ("--encoding=UTF8", "--locale=C.UTF-8", "--locale-provider=icu", "--icu-locale=en")
        run("initdb", "--username=admin", "--auth=scram-sha-256", "--pwfile=password", "--no-sync", *locale)
        run("pg_ctl", "start", "--log=log", f"--options=-c listen_addresses='' -c fsync=off -k {folder}")
        try:
            yield PostgresServer(folder)
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def running_pooler(program, server):
    """It gives every transaction a new server session, which is the worst that a pooler may do."""
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="sqlminer_pool_", dir="/tmp") as folder:
        Path(folder, "settings").write_text(
            f"[databases]\n* = host={server.folder} user=admin password={server.PASSWORD}\n"
            f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 5432\nauth_type = any\n"
            "pool_mode = transaction\nserver_lifetime = 0\n"
        )
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen([program, "settings"], user=user, cwd=folder, stderr=subprocess.PIPE) as process:
            try:
                assert any(b"process up" in line for line in process.stderr), "PgBouncer did not start"
                threading.Thread(target=process.stderr.read, daemon=True).start()
                yield PostgresServer(folder)
            finally:
                process.kill()


@contextmanager
def running_spark(master="local[2]", memory="2g", java_options="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"):
    """A session with Spark's default SQL settings, on the loopback interface, that keeps its files to itself.

    Java's optimising compiler would take more time than it saves in a test.
    """
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    with tempfile.TemporaryDirectory(prefix="sqlminer_spark_", ignore_cleanup_errors=True) as folder:
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.memory": memory,
            "spark.driver.extraJavaOptions": f"{java_options} -XX:ReservedCodeCacheSize=256m",
            "spark.executor.extraJavaOptions": java_options,
            "spark.sql.warehouse.dir": f"{folder}/warehouse",
            "spark.ui.enabled": False,
            "spark.ui.showConsoleProgress": False,
            "spark.log.level": "ERROR",
        }
        session = SparkSession.builder.master(master).config(map=settings).getOrCreate()
        try:
            yield session
        finally:
            session.stop()


class Warehouse:
    """One engine: `db` is what sqlminer takes, `name` is duckdb, postgres or spark, and PostgreSQL has a `url`."""

    def __init__(self, name, db, url=None):
        self.name, self.db, self.url = name, db, url
        self.quote = find_dialect(name).quote

    def load(self, table, rows, columns=None):
        """Make a table from tuples and their column names, or from an Arrow table. Returns its quoted name."""
        if columns:
            rows = pyarrow.table(list(map(list, zip(*rows, strict=True))), names=list(columns))
        table = self.quote(table)
        if self.name == "spark":
            self.db.createDataFrame(rows).coalesce(2).write.mode("overwrite").saveAsTable(table)
        elif self.name == "duckdb":
            self.db.register("loaded", rows).execute(f"CREATE OR REPLACE TABLE {table} AS FROM loaded")
            self.db.unregister("loaded")
        else:
            types = ", ".join(f"{self.quote(field.name)} {_POSTGRES_TYPES[str(field.type)]}" for field in rows.schema)
            self.db.execute(f"DROP TABLE IF EXISTS {table}; CREATE TABLE {table} ({types})")
            with self.db.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in zip(*(column.to_pylist() for column in rows.columns), strict=True):
                    copy.write_row(row)
        return table

    def load_baskets(self, table, baskets, **columns):
        """Make a long table with the columns basket and item. Each keyword is a column with a value for each basket."""
        rows = [
            (number, item, *(values[number] for values in columns.values()))
            for number, basket in enumerate(baskets)
            for item in basket or [None]
        ]
        return self.load(table, rows, ["basket", "item", *columns])

    def sql(self, statement):
        """Run one statement, and return its rows as tuples."""
        if self.name == "spark":
            return list(map(tuple, self.db.sql(statement).collect()))
        cursor = self.db.execute(statement)
        return cursor.fetchall() if cursor.description else []

    def objects(self):
        """The names of all tables and views that this connection can see, temporary ones included."""
        if self.name == "spark":
            schemas = [name for (name,) in self.sql("SHOW DATABASES")]
            return {name for schema in schemas for _, name, _ in self.sql(f"SHOW TABLES IN {self.quote(schema)}")}
        own = "table_schema NOT IN ('pg_catalog', 'information_schema')"
        return {name for (name,) in self.sql(f"SELECT table_name FROM information_schema.tables WHERE {own}")}
