-- One row for each step of a tenth in the items' line counts, with the number of items there.
SELECT max(row_count) AS line_count, count(*) AS items
FROM (SELECT row_count, round(10 * ln(row_count)) AS step FROM {{ items }}) AS i
GROUP BY step
