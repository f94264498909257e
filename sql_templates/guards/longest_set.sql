-- One row for each item of the longest itemset, to say what passes a guard.
SELECT i.label, w.segment, w.count
FROM (SELECT * FROM {{ lattice.sets }} ORDER BY length DESC, count DESC, id LIMIT 1) AS w
JOIN {{ lattice.subsets }} AS e ON e.id = w.id
JOIN {{ lattice.items }} AS i ON i.id = e.item
ORDER BY i.id
