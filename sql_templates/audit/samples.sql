-- One row for each item of the first few baskets that hold the antecedent, with the consequent and without it.
{% set basket = lines.segment_columns + lines.keys %}
WITH chosen AS (
{% for condition in ("has_y", "NOT has_y") %}
    {{ "UNION ALL " if not loop.first }}SELECT * FROM (
        SELECT {{ basket | join(", ") }}, has_y
        FROM {{ sides }}
        WHERE has_x AND {{ condition }}
{% for value in segment %}
          AND segment_{{ loop.index }} {{ "IS NULL" if value is none else "= " ~ value | literal }}
{% endfor %}
        ORDER BY {{ basket | join(" NULLS LAST, ") }}
        LIMIT {{ limit }}
    ) AS first_baskets
{% endfor %}
)
SELECT DISTINCT c.has_y{{ and_columns("c", basket) }}, {{ "coalesce(n.label, " ~ text("l.item") ~ ")" if lines.labels else text("l.item") }} AS label
FROM chosen AS c
JOIN {{ lines.table }} AS l ON l.item IS NOT NULL AND {{ same_basket("l", "c", lines) }}{{ and_same_segment("l", "c", lines) }}
{% if lines.labels %}
LEFT JOIN {{ lines.labels }} AS n ON n.item = l.item
{% endif %}
ORDER BY has_y DESC, {{ basket | join(" NULLS LAST, ") }}, label
