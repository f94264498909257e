"""ClickHouse, as chdb embeds it in the test's process."""

import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pyarrow

from databases.warehouse import Warehouse


class ClickHouse(Warehouse):
    name = "clickhouse"
    contrary_settings = (
        "SET join_default_strictness = 'ANY', aggregate_functions_null_for_empty = 1, transform_null_in = 1",
        "SET max_result_rows = 100000, result_overflow_mode = 'break', count_distinct_implementation = 'uniqHLL12'",
    )

    def create(self, table, rows):
        self.db.register("loaded", rows)
        self.sql(f"CREATE OR REPLACE TABLE {table} ENGINE = MergeTree ORDER BY () AS SELECT * FROM Python(loaded)")
        self.db.unregister("loaded")

    def another(self):
        session = type(self.db)(self.url.removeprefix("chdb://").partition("?")[0])
        session.query("USE test")
        return session

    def create_schema(self, name):
        self.sql(f"CREATE DATABASE {name}")

    def sql(self, statement):
        # A stored part is not made for changing in place.
        if update := re.fullmatch(r"UPDATE (\S+) SET (.*?)( WHERE .*)?", statement):
            statement = (
                f"ALTER TABLE {update[1]} UPDATE {update[2]}{update[3] or ' WHERE TRUE'} SETTINGS mutations_sync = 1"
            )
        if not (answer := self.db.query(statement, "ArrowStream").bytes()):
            return []
        return list(zip(*(each.to_pylist() for each in pyarrow.ipc.open_stream(answer).read_all()), strict=True))

    def objects(self):
        own = "lower(database) NOT IN ('system', 'information_schema')"
        return {name for (name,) in self.sql(f"SELECT name FROM system.tables WHERE {own}")}


@contextmanager
def http_front(warehouse):
    """Gives the port of a stand-in for a server's HTTP interface, with a chdb session for each session_id.

    It shows what a client sends, and nothing of what only a real server does: users, rights, time-outs or clusters.
    """
    sessions, running = {}, {}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            given = dict(parse_qsl(urlsplit(self.path).query))
            sql = (given.pop("query", "") + self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()).strip()
            if (name := given.pop("session_id", "")) not in sessions:
                sessions[name] = warehouse.another()
            session = running[given.pop("query_id", "")] = sessions[name]
            try:
                if killed := re.match(r"KILL QUERY WHERE query_id = '(\w+)'", sql):
                    running[killed[1]].interrupt()
                    sql = "SELECT 1"
                known = session.query("SELECT name FROM system.settings", "TSV").bytes().decode().split()
                for setting in given.keys() & set(known):
                    session.query(f"SET {setting} = '{given[setting]}'")
                sql, _, format = re.sub(r"\s+FORMAT (\w+)$", "\0\\1", sql).partition("\0")
                status, answer = 200, session.query(sql, format or "TSV").bytes()
            except RuntimeError as error:
                status, answer = 500, str(error).encode()
            self.send_response(status)
            self.send_header("Content-Length", len(answer))
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
            for session in sessions.values():
                session.close()
