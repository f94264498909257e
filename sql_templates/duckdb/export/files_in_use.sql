-- One row for each database file that this DuckDB has open, and for the source if it is a view, which may read files.
SELECT 'the database' AS role, path AS given FROM duckdb_databases() WHERE path IS NOT NULL
UNION ALL
SELECT 'the source', sql FROM duckdb_views() WHERE lower(view_name) = lower(trim(split_part({{ source | literal }}, '.', -1), '"'))
