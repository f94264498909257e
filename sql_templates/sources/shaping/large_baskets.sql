-- One row for each basket with more than {{ most }} distinct items.
SELECT {{ rows.basket | join(", ") }}, count(item) AS line_count
FROM {{ rows.table }}
GROUP BY {{ rows.basket | join(", ") }}
HAVING count(DISTINCT item) > {{ most }}
