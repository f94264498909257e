-- One row for each table and view of the dataset, with a view's definition.
SELECT t.table_name AS name, coalesce(v.view_definition, '') AS definition, TRUE AS is_here
FROM {{ schema.sql }}.INFORMATION_SCHEMA.TABLES AS t
LEFT JOIN {{ schema.sql }}.INFORMATION_SCHEMA.VIEWS AS v ON v.table_name = t.table_name
