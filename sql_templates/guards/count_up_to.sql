-- One row with the number of {{ what }}, counted only as far as the guard.
SELECT count(*) AS count FROM (SELECT 1 AS one FROM {{ table }} LIMIT {{ limit + 1 }}) AS counted
