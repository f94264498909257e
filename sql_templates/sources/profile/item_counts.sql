-- One row for each item, with a number for it and the baskets that hold it.
SELECT item, row_number() OVER (ORDER BY item) AS id, {{ bigint("sum(weight)") }} AS baskets
FROM {{ members }}
WHERE item IS NOT NULL
GROUP BY item
