{% set carried = rows.carried | join(", ") %}
{% if together %}
-- One row for each line and level. An item in no group stands for itself.
SELECT {{ carried }}, item FROM {{ grouped }}
{%- if not with_items %} WHERE {{ levels | join(" IS NULL AND ") }} IS NULL{% endif %}

{% for level in levels %}
UNION ALL
SELECT {{ carried }}, {{ level }} FROM {{ grouped }} WHERE {{ level }} IS NOT NULL
{% endfor %}
{% else %}
-- One row for each line, with its group for an item. An item in no group stands for itself,
-- and is marked if a group has its name.
SELECT {{ exact("coalesce(l.level_1, CASE WHEN g.level_1 IS NULL THEN l.item ELSE 'item=' || l.item END)") }} AS item{{ and_columns("l", rows.carried) }}
FROM {{ grouped }} AS l
LEFT JOIN (SELECT DISTINCT {{ (rows.lines.segment_columns + ("level_1",)) | join(", ") }} FROM {{ grouped }}) AS g
  ON g.level_1 = l.item{{ and_same_segment("g", "l", rows.lines) }}
{% endif %}
