-- One row for each side of a finding and each of its items.
SELECT antecedent AS id, antecedent AS item FROM {{ significant }} WHERE length = 2
UNION DISTINCT
SELECT consequent, consequent FROM {{ significant }}
UNION DISTINCT
SELECT e.id, i.value
FROM {{ lattice.subsets }} AS e
JOIN {{ links }} AS i ON i.id = e.item
WHERE e.id IN (SELECT antecedent FROM {{ significant }} WHERE length > 2)
