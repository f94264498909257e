-- A row, if the result has this itemset in the segment.
SELECT e.id
FROM {{ lattice.subsets }} AS e
JOIN {{ lattice.items }} AS i ON i.id = e.item AND i.segment = {{ segment }}
GROUP BY e.id
HAVING count(*) = {{ values | length }} AND count(CASE WHEN {{ among("i.value", values) }} THEN 1 END) = count(*)
