-- One row for the first item that the item table puts in two groups of one level.
SELECT code
FROM {{ table }}
WHERE code IS NOT NULL
GROUP BY code
HAVING {% for level in levels %}min({{ level }}) <> max({{ level }}){{ " OR " if not loop.last }}{% endfor %}

ORDER BY code
LIMIT 1
