-- One row for each segment of the result, with its N in the other source.
SELECT s.id, coalesce(n.baskets, 0) AS baskets, 1 AS min_count
FROM {{ segments }} AS s
LEFT JOIN {{ other_segments }} AS n ON TRUE{% for column in lines.segment_columns %} AND {{ same_value("n", "s", column, casts) }}{% endfor %}
