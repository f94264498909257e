-- One row for each basket, which says whether it holds the antecedent and the consequent.
{% macro holds(items) %}{% for item in items %}{{ "\n       AND " if not loop.first }}count(CASE WHEN item = {{ item | literal }} THEN 1 END) > 0{% endfor %}{% endmacro %}
SELECT {{ (lines.segment_columns + lines.keys) | join(", ") }}{{ ", max(weight) AS weight" if lines.weighted }},
       {{ holds(antecedent) }} AS has_x,
       {{ holds(consequent) }} AS has_y
FROM {{ lines.table }}
GROUP BY {{ (lines.segment_columns + lines.keys) | join(", ") }}
