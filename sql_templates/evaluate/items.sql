-- One row for each item of the result, with the value and the segment that it has in the other source, if it occurs there.
SELECT i.id, i.segment{{ and_columns("n", lines.segment_columns) }}, n.value, coalesce(n.row_count, 0) AS row_count
FROM {{ items }} AS i
LEFT JOIN (
    SELECT l.item AS value{{ and_columns("l", lines.segment_columns) }}, count(*) AS row_count
    FROM {{ lines.table }} AS l
    WHERE l.item IS NOT NULL
    GROUP BY l.item{{ and_columns("l", lines.segment_columns) }}
) AS n ON {{ lower(text("n.value")) ~ " = " ~ lower(text("i.value")) if ignore_case else same_value("n", "i", "value", casts) }}
{% for column in lines.segment_columns %}
    AND {{ same_value("n", "i", column, casts) }}
{% endfor %}
