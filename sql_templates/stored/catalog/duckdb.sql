-- One row for each table and view of the database, with a view's definition.
{% set parts = schema.parts | map("literal") | list %}
SELECT database_name, schema_name, name, kind, definition, TRUE AS is_readable, database_name <> 'temp' AS is_ours_to_drop,
{% if parts | length == 2 %}
       lower(database_name) = lower({{ parts[0] }}) AND lower(schema_name) = lower({{ parts[1] }}) AS is_here
{% elif parts %}
       (database_name = current_database() AND lower(schema_name) = lower({{ parts[0] }}))
       OR (lower(database_name) = lower({{ parts[0] }}) AND schema_name = 'main') AS is_here
{% else %}
       (database_name = current_database() AND schema_name = current_schema()) OR database_name = 'temp' AS is_here
{% endif %}
FROM (
    SELECT database_name, schema_name, table_name AS name, 'table' AS kind, '' AS definition FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, 'view', sql FROM duckdb_views() WHERE NOT internal
) AS listed
WHERE is_here OR database_name = current_database()
