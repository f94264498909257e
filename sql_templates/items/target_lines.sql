-- One row for each line of a basket that holds a target item. No other basket can hold a wanted itemset.
SELECT l.*
FROM {{ lines.table }} AS l
WHERE EXISTS (
    SELECT 1
    FROM {{ lines.table }} AS t
    WHERE {{ among("t.item", targets) }} AND {{ same_basket("t", "l", lines) }}{{ and_same_segment("t", "l", lines) }}
)
