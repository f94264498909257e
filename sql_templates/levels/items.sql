-- Level 1: one row for each frequent item. A generator is a set that is rarer than each of its subsets.
SELECT {{ bigint("i.id") }} AS id, i.segment, 1 AS length, i.segment AS parent, i.id AS item, c.count,
       c.count < s.baskets AS is_generator
FROM {{ items }} AS i
JOIN {{ counts }} AS c ON c.item = i.id
JOIN {{ segments }} AS s ON s.id = i.segment
WHERE c.count >= s.min_count
