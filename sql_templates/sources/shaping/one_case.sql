-- One row for each line, with the commonest spelling of its item in place of those that differ only in case.
WITH spellings AS (
    SELECT item, first_value(item) OVER (PARTITION BY {{ lower("item") }} ORDER BY times DESC, item ASC) AS commonest
    FROM (SELECT item, count(*) AS times FROM {{ rows.table }} WHERE item IS NOT NULL GROUP BY item) AS counted
)
SELECT s.commonest AS item{{ and_columns("l", rows.carried + rows.extras) }}
FROM {{ rows.table }} AS l
LEFT JOIN spellings AS s ON s.item = l.item
