-- One row {{ "for each segment " if lines.segment_columns }}with the number of baskets that hold both sides of the rule, one side alone, and neither.
{% macro cell(condition) %}{{ bigint("coalesce(sum(CASE WHEN " ~ condition ~ " THEN weight END), 0)") if lines.weighted else "count(CASE WHEN " ~ condition ~ " THEN 1 END)" }}{% endmacro %}
{% for name, select in steps.items() %}
{{ "WITH " if loop.first }}{{ name }} AS (
    {{ select }}
){{ "," if not loop.last }}
{% endfor %}
SELECT {{ named_segment("b", segment_names) }}{{ cell("has_x AND has_y") }} AS both_sides,
       {{ cell("has_x AND NOT has_y") }} AS antecedent_only,
       {{ cell("NOT has_x AND has_y") }} AS consequent_only,
       {{ cell("NOT has_x AND NOT has_y") }} AS neither
FROM {{ sides }} AS b
{% if lines.segment_columns %}
GROUP BY b.{{ lines.segment_columns | join(", b.") }}
{% endif %}
{% if lines.segment_columns and steps %}
ORDER BY b.{{ lines.segment_columns | join(" NULLS LAST, b.") }} NULLS LAST
{% endif %}
