-- One row if the data has no such item.
SELECT found
FROM (SELECT count(*) AS found FROM {{ lines.table }} WHERE {{ among("item", [name]) }}) AS counted
WHERE found = 0
