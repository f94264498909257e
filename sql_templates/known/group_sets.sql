-- One row for each itemset and group.
SELECT w.id * g.total + g.number AS id, w.length, w.parent * g.total + g.number AS parent, {{ integer("w.item * g.total + g.number") }} AS item
FROM {{ sets }} AS w CROSS JOIN {{ groups }} AS g
