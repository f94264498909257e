-- One row for each two frequent items that share a basket{{ ", in a sample of the baskets" if one_in > 1 }}.
WITH frequent AS (
    SELECT c.id, m.weight{{ and_columns("m", lines.segment_columns + lines.keys) }}
    FROM {{ members }} AS m
    JOIN {{ counts }} AS c ON c.item = m.item
    WHERE c.baskets >= {{ least }}
{% if one_in > 1 %}
      AND {{ part(lines.keys, one_in) }} = 0
{% endif %}
)
SELECT {{ bigint("sum(x.weight)") }} AS baskets
FROM frequent AS x
JOIN frequent AS y ON {{ same_basket("x", "y", lines) }}{{ and_same_segment("x", "y", lines) }} AND x.id < y.id
GROUP BY x.id, y.id
