-- One row for the first cell that is neither yes, no nor a quantity.
SELECT heading, trim(odd) AS odd
FROM {{ marked }}
WHERE odd IS NOT NULL
ORDER BY 1, 2
LIMIT 1
