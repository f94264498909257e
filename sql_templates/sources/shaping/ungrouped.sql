-- One row for each of the three commonest items that belong to no group, with how many there are.
SELECT item, count(*) AS times, count(*) OVER () AS total
FROM {{ grouped }}
WHERE item IS NOT NULL{% for level in levels %} AND {{ level }} IS NULL{% endfor %}

GROUP BY item
ORDER BY times DESC, item
LIMIT 3
