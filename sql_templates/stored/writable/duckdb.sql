-- One row if the schema exists, which says whether tables can be made in it.
{% from "stored/catalog/duckdb_here.sql" import is_here %}
SELECT NOT d.readonly AS is_writable, d.path IS NOT NULL AS is_lasting
FROM duckdb_schemas()
JOIN duckdb_databases() AS d USING (database_name)
WHERE database_name <> 'temp' AND ({{ is_here(schema) }})
