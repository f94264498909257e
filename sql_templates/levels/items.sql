-- Level 1: one row for each frequent item.
-- A twin is a subset, one item shorter, that is in the very same baskets. A set without one is a generator.
SELECT {{ bigint("i.id") }} AS id, i.segment, 1 AS length, i.segment AS parent, i.id AS item, c.count,
       CASE WHEN c.count = s.baskets THEN s.id END AS twin
FROM {{ items }} AS i
JOIN {{ counts }} AS c ON c.item = i.id
JOIN {{ segments }} AS s ON s.id = i.segment
WHERE c.count >= s.min_count
