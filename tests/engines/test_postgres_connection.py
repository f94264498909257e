"""The user's PostgreSQL connection is left as it was found, and their password is never shown."""

import datetime
import decimal
import os
import secrets
import signal
import threading
import time
import traceback
import uuid

import psycopg
import pytest
from helpers import NINE_BASKETS, itemsets_of
from psycopg.pq import TransactionStatus
from psycopg.rows import dict_row

import sqlminer
from sqlminer.errors import DatabaseError, SqlminerError, UsageError

SETTINGS = "SELECT name, setting FROM pg_settings ORDER BY name"


@pytest.fixture
def connection(postgres):
    """A second connection, in psycopg's default mode, where any statement starts a transaction."""
    postgres.load_baskets("lines", NINE_BASKETS)
    postgres.sql("CREATE TABLE notes (note TEXT)")
    with psycopg.connect(postgres.url) as connection:
        yield connection


@pytest.fixture
def reader(postgres, postgres_server, connection):
    """A role with SELECT on the source and no other right, and its URL."""
    role, database = f"reader_{secrets.token_hex(4)}", postgres.db.info.dbname
    postgres.sql(f"CREATE ROLE {role} LOGIN PASSWORD '{postgres_server.PASSWORD}'")
    postgres.sql(f"REVOKE TEMP ON DATABASE {database} FROM PUBLIC; GRANT SELECT ON lines TO {role}")
    return role, postgres_server.url(database, role)


def mine(db, source="lines", **options):
    return sqlminer.mine(source, db=db, basket="basket", item="item", min_count=2, **options)


def test_an_idle_connection_stays_idle(connection):
    connection.row_factory, connection.cursor_factory = dict_row, psycopg.ClientCursor
    with mine(connection) as result:
        for step in (len, list, repr, lambda rows: rows.columns):
            assert step(result.itemsets)
            assert connection.info.transaction_status == TransactionStatus.IDLE
        with pytest.raises(DatabaseError, match="division by zero"):
            result.rules.where("1 / (count - count) = 1").fetch()
        assert connection.info.transaction_status == TransactionStatus.IDLE
        assert len(result.itemsets) == 13
    assert connection.info.transaction_status == TransactionStatus.IDLE
    assert not connection.execute("SELECT 1 FROM pg_class WHERE relname LIKE 'sqlminer%'").fetchall()


@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_an_open_transaction_is_neither_lost_nor_committed(postgres, connection, ending):
    connection.execute("INSERT INTO notes VALUES ('mine'); SET LOCAL work_mem = '5MB'")
    settings = connection.execute(SETTINGS).fetchall()
    with pytest.raises(SqlminerError, match="division by zero"):
        mine(connection, where="1 / (basket - 5) < 9")
    with mine(connection) as result:
        with pytest.raises(DatabaseError, match="no_such_column"):
            result.rules.where("no_such_column > 1").to_arrow()
        assert len(result.itemsets) == 13
    assert connection.execute(SETTINGS).fetchall() == settings
    assert postgres.sql("SELECT * FROM notes") == []
    getattr(connection, ending)()
    assert postgres.sql("SELECT * FROM notes") == [("mine",)] * (ending == "commit")


def test_a_failed_transaction_is_refused_and_left_alone(connection):
    result = mine(connection)
    with pytest.raises(psycopg.errors.DivisionByZero):
        connection.execute("SELECT 1 / 0")
    for use in (lambda: mine(connection), result.rules.fetch):
        with pytest.raises(UsageError, match="Roll it back first"):
            use()
    connection.rollback()
    assert len(result.itemsets) == 13
    result.close()


def test_a_result_goes_with_the_transaction_that_it_was_mined_in(connection):
    connection.execute("SELECT 1")
    with mine(connection) as result:
        connection.rollback()
        with pytest.raises(DatabaseError, match="rolled back"):
            result.rules.fetch()


def test_select_and_temp_are_enough(postgres, reader):
    role, url = reader
    with pytest.raises(SqlminerError, match=r"Grant TEMP .* `work_schema`"):
        mine(url)
    postgres.sql(f"GRANT TEMP ON DATABASE {postgres.db.info.dbname} TO {role}")
    with mine(url) as result:
        assert len(result.itemsets) == 13


def test_select_and_one_schema_are_enough(postgres, reader):
    role, url = reader
    postgres.sql(f'CREATE SCHEMA "My work"; GRANT USAGE, CREATE ON SCHEMA "My work" TO {role}')
    with mine(url, work_schema='"My work"') as result:
        assert len(result.itemsets) == 13
        assert postgres.objects() > {"lines", "notes"}
    assert postgres.objects() == {"lines", "notes"}


def test_ctrl_c_cancels_the_statement(postgres, connection, request):
    # A shell starts a background job with the signal ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    sleeping = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"

    def interrupt():
        for _ in range(3000):
            if postgres.sql(sleeping):
                return os.kill(os.getpid(), signal.SIGINT)
            time.sleep(0.01)
        return None

    connection.execute("INSERT INTO notes VALUES ('mine')")
    watcher = threading.Thread(target=interrupt)
    watcher.start()
    with pytest.raises(KeyboardInterrupt):
        mine(connection, "SELECT lines.* FROM lines, pg_sleep(40)", work_schema="public")
    watcher.join()
    connection.commit()
    assert (postgres.sql(sleeping), postgres.sql("SELECT * FROM notes")) == ([], [("mine",)])
    assert postgres.objects() == {"lines", "notes"}


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://admin:hush@/postgres?host={folder}",
        "postgresql+psycopg://admin@/postgres?host={folder}&password=hush",
        "postgresql://admin:hush@hush@/postgres?host={folder}",
        "postgresql://admin:hush/hush@/postgres?host={folder}",
        "postgresql://admin:hush%zz@/postgres?host={folder}",
        "postgresql://admin:hush@/postgres?host={folder}&unknown=1",
        "postgresql://admin:hush@/postgres?host={folder}/absent",
        "jdbc:postgresql://admin:hush@/postgres?host={folder}",
        "host={folder} user=admin password=hush",
    ],
)
def test_no_error_shows_the_password(postgres_server, url):
    with pytest.raises(SqlminerError, match="`db`") as caught:
        mine(url.format(folder=postgres_server.folder))
    assert "hush" not in "".join(traceback.format_exception(caught.value))


def test_no_result_shows_the_password(postgres, postgres_server, connection):
    with mine(postgres.url) as result:
        assert postgres_server.PASSWORD not in f"{result.script} {result!r} {result.summary!r}"


@pytest.mark.parametrize(
    ("type", "values", "expected"),
    [
        ("NUMERIC", ["1.5", "20.25"], [decimal.Decimal("1.5"), decimal.Decimal("20.25")]),
        ("UUID", [str(uuid.UUID(int=1)), str(uuid.UUID(int=2))], None),
        ("size", ["large", "small"], None),
        ("code", ["B", "a"], None),
        ("CHAR(3)", ["B", "a"], None),
        (
            "TIMESTAMPTZ",
            [f"2024-01-0{day} 00:00Z" for day in (1, 2)],
            [datetime.datetime(2024, 1, day, tzinfo=datetime.UTC) for day in (1, 2)],
        ),
    ],
)
def test_item_types_of_its_own(postgres, type, values, expected):
    postgres.sql("CREATE TYPE size AS ENUM ('small', 'large'); CREATE DOMAIN code AS VARCHAR(9)")
    postgres.sql(f"CREATE TABLE lines (basket UUID, item {type})")
    for basket in (1, 2):
        postgres.db.cursor().executemany(
            "INSERT INTO lines VALUES (%s, %s)", [(uuid.UUID(int=basket), value) for value in values]
        )
    with mine(postgres.db) as result:
        assert max(itemsets_of(result), key=len) == tuple(expected or values)


def test_an_array_of_an_enum_is_a_basket(postgres):
    postgres.sql("CREATE TYPE size AS ENUM ('small', 'large'); CREATE TABLE carts (sizes size[])")
    postgres.sql("INSERT INTO carts VALUES ('{small,large}'), ('{small}')")
    with sqlminer.mine("carts", db=postgres.db, min_count=1) as result:
        assert itemsets_of(result) == {("small",): 2, ("large",): 1, ("large", "small"): 1}
