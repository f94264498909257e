-- One row for each table or view with the source's name. Only a table is read in place.
SELECT 'table' AS kind FROM duckdb_tables() WHERE lower(table_name) = lower({{ name | literal }})
UNION ALL
SELECT 'view' FROM duckdb_views() WHERE lower(view_name) = lower({{ name | literal }})
