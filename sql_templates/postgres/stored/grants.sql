-- One row for each right that has been granted on a table or view of PostgreSQL, or on one of its columns.
SELECT a.privilege_type, g.column_name, a.is_grantable,
       CASE WHEN a.grantee = 0 THEN 'PUBLIC' ELSE CAST(CAST(a.grantee AS regrole) AS TEXT) END AS grantee
FROM pg_catalog.pg_class AS c
CROSS JOIN LATERAL (
    SELECT NULL AS column_name, c.relacl AS rights
    UNION ALL
    SELECT attname, attacl FROM pg_catalog.pg_attribute WHERE attrelid = c.oid
) AS g
CROSS JOIN LATERAL aclexplode(g.rights) AS a
WHERE c.oid = to_regclass({{ table.sql | literal }}) AND a.grantee <> c.relowner
