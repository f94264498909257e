"""`engine` runs a test on every live engine. Each test gets an empty database as a `Warehouse`."""

import importlib.util
import os
import secrets
import shutil
from contextlib import nullcontext

import duckdb
import pytest
from databases.clickhouse import ClickHouse
from databases.duck import Duck
from databases.postgres import Postgres, postgres_binaries, running_pooler, running_postgres
from databases.snowflake import Snowflake, running_fakesnow
from databases.spark import Spark, connect_session, running_connect_server

from sqlminer import SqlminerError

ENGINES = ["duck", "postgres", "clickhouse", "snowflake", pytest.param("spark", marks=pytest.mark.spark)]


@pytest.fixture(scope="session")
def postgres_server():
    if not postgres_binaries() or not importlib.util.find_spec("psycopg"):
        pytest.skip("PostgreSQL's server programs or psycopg are not installed")
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def spark_installed():
    if not shutil.which("java") or not all(map(importlib.util.find_spec, ("pyspark", "grpc"))):
        pytest.skip("Java or the [spark] extra is not installed")


@pytest.fixture(scope="session")
def spark_server(spark_installed):
    with running_connect_server() as server:
        yield server


@pytest.fixture(scope="session")
def fakesnow():
    if "SQLMINER_FAKESNOW" not in os.environ:
        pytest.skip("set SQLMINER_FAKESNOW to the Python of an environment that has fakesnow[server]")
    pytest.importorskip("snowflake.connector")
    with running_fakesnow(os.environ["SQLMINER_FAKESNOW"]) as server:
        yield server


@pytest.fixture
def snowflake(fakesnow):
    """The real connector, on a stand-in for the service. Open other connections with its `url`."""
    database = f"test_{secrets.token_hex(4)}"
    with fakesnow.connect(database) as connection:
        yield Snowflake(connection, fakesnow.url(database))


@pytest.fixture
def duck():
    with duckdb.connect() as connection:
        yield Duck(connection)


@pytest.fixture
def postgres(postgres_server):
    """Its `db` is in autocommit mode. Open other connections with its `url`."""
    database = postgres_server.new_database()
    with postgres_server.connect(database, autocommit=True) as connection:
        yield Postgres(connection, postgres_server.url(database))


@pytest.fixture
def pooled_url(postgres, postgres_server):
    """The address of `postgres` through PgBouncer, in transaction mode."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    with running_pooler(program, postgres_server) as pooler:
        yield pooler.url(postgres.db.info.dbname)


@pytest.fixture
def clickhouse(tmp_path_factory):
    sessions = pytest.importorskip("chdb.session")
    # A process has one engine, and so one folder.
    folder = tmp_path_factory.getbasetemp() / "clickhouse"
    with sessions.Session(str(folder)) as session:
        warehouse = ClickHouse(session, f"chdb://{folder}?database=test")
        warehouse.sql("CREATE DATABASE test; USE test")
        yield warehouse
        for (name,) in warehouse.sql("SELECT name FROM system.databases WHERE engine = 'Atomic' AND name <> 'system'"):
            warehouse.sql(f"DROP DATABASE {warehouse.quote(name)} SYNC")


@pytest.fixture
def spark(spark_server, request):
    """A new session, classic unless the test has the mark `spark_connect`. The test must have the mark `spark`."""
    classic, url = spark_server.classic, spark_server.url
    schema, is_connect = f"test_{secrets.token_hex(4)}", request.node.get_closest_marker("spark_connect")
    with connect_session(url) if is_connect else nullcontext(classic.newSession()) as session:
        session.sql(f"CREATE DATABASE {schema}")
        session.sql(f"USE {schema}")
        yield Spark(session, url)
    for (name,) in classic.sql("SHOW DATABASES").collect():
        if name != "default":
            classic.sql(f"DROP DATABASE `{name}` CASCADE")


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=ENGINES)
def quick_engine(request):
    """For more cases of what an `engine` test covers. Snowflake and Spark are slow, and need --all-engines."""
    return request.getfixturevalue(request.param)


def engine_of(item):
    given = item.callspec.params if hasattr(item, "callspec") else {}
    return given.get("engine") or given.get("quick_engine")


def pytest_addoption(parser):
    parser.addoption("--all-engines", action="store_true", help="let quick_engine be Snowflake and Spark too")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("all_engines"):
        slow = (item for item in items if engine_of(item) in ("snowflake", "spark"))
        further = {item for item in slow if "quick_engine" in item.fixturenames}
        config.hook.pytest_deselected(items=list(further))
        items[:] = [item for item in items if item not in further]
    for item in items:
        # With --dist loadgroup, one worker starts Spark, and not each of them.
        if item.get_closest_marker("spark"):
            item.add_marker(pytest.mark.xdist_group("spark"))
        for mark in item.iter_markers("refused"):
            if message := mark.kwargs.get(engine_of(item)):
                refusal = pytest.RaisesExc(SqlminerError, match=message)
                item.add_marker(pytest.mark.xfail(strict=True, raises=refusal, reason=message))
