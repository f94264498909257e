-- One row if the schema exists, which says where it is and whether tables can be made in it.
{% from "stored/here.sql" import is_here %}
SELECT database_name, schema_name, NOT d.readonly AS is_writable, d.path IS NOT NULL AS is_lasting
FROM duckdb_schemas()
JOIN duckdb_databases() AS d USING (database_name)
WHERE {{ is_here(schema) | trim }}
