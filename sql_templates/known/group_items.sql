-- One row for each item and group, with an id that keeps the items' order.
SELECT {{ integer("i.id * g.total + g.number") }} AS id, i.segment * g.total + g.number AS segment, i.value, i.row_count{{ and_columns("i", lines.segment_columns) }}{{ and_columns("g", by) }}
FROM {{ items }} AS i CROSS JOIN {{ groups }} AS g
