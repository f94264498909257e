-- One row for each table and view of the database, with a view's definition.
{% from "stored/here.sql" import is_here %}
SELECT database_name, schema_name, name, kind, definition, comment, {{ is_here(schema) | trim }} AS is_here
FROM (
    SELECT database_name, schema_name, table_name AS name, 'table' AS kind, '' AS definition, comment FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, 'view', sql, comment FROM duckdb_views() WHERE NOT internal
) AS listed
WHERE is_here OR database_name = current_database()
