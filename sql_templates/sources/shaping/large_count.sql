-- One row: how many baskets are too large, and how many lines they have.
SELECT count(*) AS baskets, sum(line_count) AS line_count FROM {{ large }}
