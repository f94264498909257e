"""Snowflake's own connector, on a private fakesnow server. The service itself has never run these tests."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from databases.warehouse import Warehouse
from sqlminer.backends import find_dialect

DIALECT = find_dialect("snowflake")
_TYPES = {
    "string": "VARCHAR",
    "int32": "INTEGER",
    "int64": "BIGINT",
    "double": "DOUBLE",
    "bool": "BOOLEAN",
    "date32[day]": "DATE",
    "timestamp[us]": "TIMESTAMP_NTZ",
    "list<item: string>": "ARRAY",
}


class FakeSnowServer:
    PASSWORD = "s3cret-Pa55"

    def __init__(self, port):
        # Without a host, the connector would make one of the account's name.
        self.address = {"host": "127.0.0.1", "port": port, "protocol": "http"}
        self.query = "&".join(f"{name}={value}" for name, value in self.address.items())

    def url(self, database, password=PASSWORD):
        return f"snowflake://miner:{password}@fake/{database}/public?{self.query}"

    def connect(self, database, **keywords):
        import snowflake.connector

        login = {"user": "miner", "password": self.PASSWORD, "account": "fake", "database": database}
        return snowflake.connector.connect(**self.address, **login, schema="public", **keywords)


@contextmanager
def running_fakesnow(python):
    """fakesnow pins DuckDB and sqlglot, so another environment's Python runs it, on a socket that it is handed."""
    # The connector would ask the clouds' metadata addresses where it runs. It sends telemetry only if a server asks.
    offline = {"SNOWFLAKE_DISABLE_PLATFORM_DETECTION": "true", "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    with socket.create_server(("127.0.0.1", 0)) as listening, mock.patch.dict(os.environ, offline):
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        command = [
            python,
            "-E",
            Path(__file__).with_name("fakesnow_server"),
            str(listening.fileno()),
            FakeSnowServer.PASSWORD,
        ]
        with subprocess.Popen(command, pass_fds=[listening.fileno()], stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout.readline() == b"ready\n", "fakesnow did not start"
                yield FakeSnowServer(listening.getsockname()[1])
            finally:
                process.kill()


class Snowflake(Warehouse):
    name, stride = "snowflake", 7
    has_one_integer_type = True
    any_case = "COLLATE({}, 'en-ci')"
    contrary_settings = (
        "ALTER SESSION SET AUTOCOMMIT = false, DEFAULT_NULL_ORDERING = 'FIRST', DATE_OUTPUT_FORMAT = 'DD/MM/YYYY'",
    )

    def __init__(self, db, url=None):
        super().__init__(db, url)
        # A plain word is made as it would be without quotes, in capitals.
        self.quote = lambda name: DIALECT.quote(name.upper() if DIALECT.unfold(name.upper()) == name else name)

    def create(self, table, rows):
        # The headings of a wide table become items, so they keep their letter case.
        quote = self.quote if "item" in map(str.lower, rows.column_names) else DIALECT.quote
        types = ", ".join(f"{quote(field.name)} {_TYPES[str(field.type)]}" for field in rows.schema)
        self.sql(f"CREATE OR REPLACE TABLE {table} ({types})")
        lines = (", ".join(map(_literal, row)) for row in zip(*rows.to_pydict().values(), strict=True))
        self.sql(f"INSERT INTO {table} VALUES ({'), ('.join(lines)})")
        self.sql("COMMIT")

    def sql(self, statement):
        """The connector gives an ARRAY as JSON."""
        from snowflake.connector.constants import FIELD_ID_TO_NAME

        cursor = self.db.cursor().execute(statement)
        are_json = [FIELD_ID_TO_NAME[column.type_code] in ("ARRAY", "VARIANT") for column in cursor.description]
        return [
            tuple(json.loads(cell) if cell and is_json else cell for cell, is_json in zip(row, are_json, strict=True))
            for row in cursor.fetchall()
        ]

    def spell(self, name):
        return name.upper()

    def objects(self):
        listings = (self.sql(f"SHOW {kind} IN DATABASE") for kind in ("TABLES", "VIEWS"))
        return {DIALECT.unfold(row[1]) for listing in listings for row in listing}


def _literal(value):
    return f"[{', '.join(map(_literal, value))}]" if isinstance(value, list) else DIALECT.literal(value)
