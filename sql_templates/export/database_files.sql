-- One row for each file that this DuckDB has open as a database.
SELECT path FROM duckdb_databases() WHERE path IS NOT NULL
