"""Run a script on fakesnow, and print the rows of some queries as JSON.

fakesnow pins its own DuckDB and sqlglot, so it has an environment of its own, whose Python runs this file.
"""

import json
import sys

import fakesnow
import snowflake.connector

script, *queries = json.load(sys.stdin)
with fakesnow.patch(), snowflake.connector.connect(database="company", schema="shop") as connection:
    connection.execute_string(script)
    print(json.dumps([connection.cursor().execute(query).fetchall() for query in queries], default=str))
