-- One row for each column of a PostgreSQL view, with all that must stay the same when the view is replaced.
SELECT attname AS name, format_type(atttypid, atttypmod) AS type_name, attcollation AS collation_id
FROM pg_catalog.pg_attribute
WHERE attrelid = to_regclass({{ table.sql | literal }}) AND attnum > 0
ORDER BY attnum
