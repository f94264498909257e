-- One row if one of these items is an ancestor of another.
SELECT item, ancestor
FROM {{ ancestors }}
WHERE {{ among("item", items) }} AND {{ among("ancestor", items) }}
ORDER BY item, ancestor
LIMIT 1
