-- One row for each segment that has too few itemsets, though its count could go lower.
SELECT id, baskets, min_count, least_count
FROM {{ segments }}
WHERE status = 'mined' AND NOT is_filled AND min_count > least_count
