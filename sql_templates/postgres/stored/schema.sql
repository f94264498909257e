-- One row if the schema exists, which says whether tables can be made in it.
SELECT nspname AS name, has_schema_privilege(oid, 'CREATE') AS is_writable
FROM pg_catalog.pg_namespace
WHERE nspname = {{ schema.parts[-1] | literal if schema.parts else "current_schema()" }}
