-- One row if both sides of a rule have an item of one group.
SELECT x.group_name
FROM {{ groups }} AS x
JOIN {{ groups }} AS y ON y.group_name = x.group_name
WHERE {{ among("x.item", antecedent) }} AND {{ among("y.item", consequent) }}
ORDER BY x.group_name
LIMIT 1
