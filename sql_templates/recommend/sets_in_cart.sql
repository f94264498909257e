-- One row for each frequent itemset that the cart holds whole.
SELECT w.id
FROM {{ members }} AS m
JOIN {{ lattice.subsets }} AS e ON e.item = m.item
JOIN {{ lattice.sets }} AS w ON w.id = e.id
GROUP BY w.id, w.length
HAVING count(*) = w.length
