-- One row for each item of the commonest bundles, to name them.
WITH members AS (
    SELECT subset AS id, segment, count, item FROM {{ ties }}
    UNION ALL
    SELECT t.subset, t.segment, t.count, e.item
    FROM {{ ties }} AS t
    JOIN {{ shorter.subsets }} AS e ON e.id = t.subset
    WHERE t.id = t.first_id
),
different AS (
    SELECT min(id) AS id, row_number() OVER (PARTITION BY segment ORDER BY max(count) DESC, min(id)) AS place
    FROM (SELECT id, segment, count, count(*) AS size, sum(item) AS signature FROM members GROUP BY id, segment, count) AS sized
    GROUP BY segment, size, signature
)
SELECT m.id, m.segment, m.count, i.label
FROM members AS m
JOIN different AS d ON d.id = m.id AND d.place <= {{ most }}
JOIN {{ items }} AS i ON i.id = m.item
ORDER BY m.id, i.value
