-- One row if the result is empty.
SELECT found
FROM (SELECT count(*) AS found FROM (SELECT 1 AS one FROM {{ rows }} LIMIT 1) AS first_row) AS counted
WHERE found = 0
