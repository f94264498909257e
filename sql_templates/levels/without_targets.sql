-- One row for each itemset that holds no target. So far only baskets with a target have been counted for it.
SELECT w.id, w.length, w.parent, w.item
FROM {{ lattice.sets }} AS w
WHERE NOT EXISTS (
    SELECT 1 FROM {{ lattice.subsets }} AS e JOIN {{ lattice.items }} AS i ON i.id = e.item WHERE e.id = w.id AND i.in_{{ option }}
)
