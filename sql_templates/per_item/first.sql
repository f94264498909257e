-- Round 1: one row for each root, standing for its first pattern: the items that are in all of its baskets.
SELECT {{ bigint("root") }} AS id, root, count, least_count, FALSE AS is_extended, count > least_count AS is_next
FROM {{ partners }}
