-- One row for each pair that could be frequent. It is in no more long baskets than either of its items is.
WITH bounds AS (
    SELECT i.id, i.segment, c.count, s.min_count
    FROM {{ long }} AS c
    JOIN {{ items }} AS i ON i.id = c.item
    JOIN {{ segments }} AS s ON s.id = i.segment
)
SELECT x.id AS parent, y.id AS item, TRUE AS must_count
FROM bounds AS x
JOIN bounds AS y ON y.segment = x.segment AND y.id < x.id
WHERE x.count >= x.min_count AND y.count >= y.min_count
UNION ALL
SELECT p.parent, p.item, TRUE
FROM {{ listed }} AS p
JOIN bounds AS x ON x.id = p.parent
JOIN bounds AS y ON y.id = p.item
WHERE least(x.count, y.count) < x.min_count AND p.count + least(x.count, y.count) >= x.min_count
