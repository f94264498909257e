{% from "sources/fragments.sql" import code %}
-- One row for each item and each group that it is in.
{% if item_table %}
SELECT DISTINCT l.item, t.across AS group_name
FROM (SELECT DISTINCT item FROM {{ rows.table }}) AS l
JOIN {{ item_table }} AS t ON t.code = {{ code("l.item", ignore_case, rows.lines.has_floats) }}
WHERE t.across IS NOT NULL
{% else %}
SELECT DISTINCT item, across AS group_name FROM {{ rows.table }} WHERE item IS NOT NULL AND across IS NOT NULL
{% endif %}
