-- One row for each frequent pair, with its count.
SELECT w.segment, x.value AS one, y.value AS other, w.count
FROM {{ lattice.sets }} AS w
JOIN {{ links }} AS x ON x.id = w.parent
JOIN {{ links }} AS y ON y.id = w.item
WHERE w.length = 2
