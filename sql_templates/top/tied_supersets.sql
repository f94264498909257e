-- One row for each itemset that is in the very baskets of {{ ties }} or more of its supersets.
SELECT e.subset
FROM {{ lattice.subsets }} AS e
JOIN {{ lattice.sets }} AS w ON w.id = e.id
JOIN (SELECT id, count FROM {{ lattice.sets }} UNION ALL SELECT id, baskets FROM {{ lattice.segments }}) AS p ON p.id = e.subset AND p.count = w.count
GROUP BY e.subset
HAVING count(*) >= {{ ties }}
