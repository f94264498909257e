-- One row for each basket size, with the baskets that have it.
SELECT items, {{ bigint("sum(weight)") }} AS baskets
FROM (
    SELECT count(item) AS items, max(weight) AS weight
    FROM {{ members }}
    GROUP BY {{ (lines.segment_columns + lines.keys) | join(", ") }}
) AS sized
GROUP BY items
ORDER BY items
