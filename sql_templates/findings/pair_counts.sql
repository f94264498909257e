-- One row for each two of those items that share a basket, the rarer first, with their count.
SELECT x.segment, x.value AS one, y.value AS other, c.count
FROM {{ counts }} AS c
JOIN {{ paired }} AS x ON x.{{ key }} = c.parent
JOIN {{ paired }} AS y ON y.{{ key }} = c.item
WHERE {{ not_before("y.id", "c.item") }} < x.id AND c.count > 0
