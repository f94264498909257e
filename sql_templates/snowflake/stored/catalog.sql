-- One row for each table and view of the database, with a view's definition.
{% set catalog = (schema.parts[0] | quote ~ "." if schema.parts | length == 2 else "") ~ "information_schema" %}
SELECT t.table_name AS name, coalesce(v.view_definition, '') AS definition,
       t.table_schema = {{ schema.parts[-1] | literal if schema.parts else "current_schema()" }} AS is_here
FROM {{ catalog }}.tables AS t
LEFT JOIN {{ catalog }}.views AS v ON v.table_schema = t.table_schema AND v.table_name = t.table_name
