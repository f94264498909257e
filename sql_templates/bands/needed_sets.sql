-- One row for each itemset that must be counted in each band: the parts of those with {{ shortest }} or more items.
WITH parts AS (
    SELECT e.item, e.subset
    FROM {{ lattice.subsets }} AS e
    JOIN {{ lattice.sets }} AS w ON w.id = e.id AND w.length >= {{ shortest }}
    WHERE w.segment IN (SELECT segment FROM {{ bands }} WHERE NOT is_uniform)
)
SELECT w.id, w.length, w.parent, w.item
FROM {{ lattice.sets }} AS w
WHERE w.id IN (SELECT subset FROM parts UNION ALL SELECT item FROM parts)
