-- One row for each segment of the result, with its N in the other source.
SELECT s.id, coalesce(n.baskets, 0) AS baskets, 1 AS min_count
FROM {{ ours }} AS s
LEFT JOIN {{ theirs }} AS n ON TRUE{% for column in other.lines.segment_columns %} AND {{ same_value("n", "s", column, other.casts) }}{% endfor %}
