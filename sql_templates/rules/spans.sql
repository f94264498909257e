-- One row for each frequent itemset, with the number of groups that its items belong to.
SELECT e.id, count(DISTINCT g.group_name) AS group_count
FROM {{ lattice.subsets }} AS e
JOIN {{ lattice.items }} AS i ON i.id = e.item
LEFT JOIN {{ lines.item_groups }} AS g ON g.item = i.value
GROUP BY e.id
