-- One row that describes the items, to choose how to count them.
SELECT {{ bigint("coalesce(sum(i.items), 0)") }} AS items,
       coalesce(max(i.items), 0) AS most_items,
       {{ bigint("coalesce(sum(i.line_count), 0)") }} AS line_count,
       {{ bigint("coalesce(sum(s.baskets), 0)") }} AS baskets,
       coalesce(min(s.min_count), 1) AS min_count,
       count(*) AS segments
FROM (SELECT segment, count(*) AS items, sum(row_count) AS line_count FROM {{ items }} GROUP BY segment) AS i
JOIN {{ segments }} AS s ON s.id = i.segment
