-- One row for each length, about what was found, for the summary.
SELECT length, count(*) AS itemsets, count(CASE WHEN length > 1 AND count < {{ few }} THEN 1 END) AS thin
FROM {{ sets }}
GROUP BY length
