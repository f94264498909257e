-- One row for each item of each segment, with its number of lines: the most baskets that can hold it.
SELECT s.id AS segment{{ and_columns("s", lines.segment_columns) }}, c.item, c.line_count, c.row_count
FROM (
    SELECT l.item{{ and_columns("l", lines.segment_columns) }}, {{ basket_total("l", lines) }} AS line_count, count(*) AS row_count
    FROM {{ lines.table }} AS l WHERE l.item IS NOT NULL GROUP BY l.item{{ and_columns("l", lines.segment_columns) }}
) AS c
JOIN {{ segments }} AS s ON TRUE{{ and_same_segment("s", "c", lines) }}
