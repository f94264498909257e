-- One row for each line of a basket that is not too large.
SELECT l.*
FROM {{ rows.table }} AS l
WHERE NOT EXISTS (
    SELECT 1 FROM {{ large }} AS b WHERE {{ same_basket("b", "l", rows.lines) }}{{ and_same_segment("b", "l", rows.lines) }}
)
