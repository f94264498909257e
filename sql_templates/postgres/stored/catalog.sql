-- One row for each relation of the database. For a view, the definition is the names of what it reads,
-- because asking for its text would lock them.
SELECT n.nspname AS schema_name, c.relname AS name,
       CASE c.relkind WHEN 'v' THEN 'view' WHEN 'r' THEN 'table' ELSE 'other' END AS kind,
       coalesce(d.definition, '') AS definition,
       CASE WHEN c.relname LIKE 'sqlminer%' THEN obj_description(c.oid, 'pg_class') END AS comment,
       has_table_privilege(c.oid, 'SELECT') AND has_schema_privilege(n.oid, 'USAGE') AS is_readable,
       pg_has_role(c.relowner, 'USAGE') AS is_ours_to_drop,
       n.nspname = {{ schema.parts[-1] | literal if schema.parts else "current_schema()" }} AS is_here
FROM pg_catalog.pg_class AS c
JOIN pg_catalog.pg_namespace AS n ON n.oid = c.relnamespace
LEFT JOIN (
    SELECT r.ev_class, string_agg(DISTINCT used.relname, ' ') AS definition
    FROM pg_catalog.pg_rewrite AS r
    JOIN pg_catalog.pg_depend AS e ON e.classid = 'pg_rewrite'::regclass AND e.objid = r.oid
    JOIN pg_catalog.pg_class AS used ON e.refclassid = 'pg_class'::regclass AND used.oid = e.refobjid
    WHERE used.oid <> r.ev_class
    GROUP BY r.ev_class
) AS d ON d.ev_class = c.oid
WHERE n.nspname NOT IN ('pg_catalog', 'pg_toast', 'information_schema') AND c.relpersistence <> 't'
