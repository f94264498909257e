-- One row for each item that gets patterns (a root), with the items that can be in them, itself included.
-- Pairs with different counts lie in different closed itemsets, so a root has {{ most }} patterns by its
-- {{ most }} highest pair counts, and an item that it meets less often is in none of them.
WITH roots AS (
    SELECT i.id AS root, c.count, s.min_count
    FROM {{ items }} AS i
    JOIN {{ counts }} AS c ON c.item = i.id
    JOIN {{ segments }} AS s ON s.id = i.segment
    WHERE c.count >= s.min_count{{ " AND i.in_containing" if only_targets }}
),
meetings AS (
    SELECT parent AS root, item, count FROM {{ pairs }}
    UNION ALL SELECT item, parent, count FROM {{ pairs }}
    UNION ALL SELECT root, root, count FROM roots
),
places AS (
    SELECT root, count, row_number() OVER (PARTITION BY root ORDER BY count DESC) AS place
    FROM (SELECT DISTINCT root, count FROM meetings) AS counts
),
limits AS (
    SELECT r.root, r.count, greatest(r.min_count, coalesce(p.count, 0)) AS least_count
    FROM roots AS r
    LEFT JOIN places AS p ON p.root = r.root AND p.place = {{ most }}
)
SELECT r.root, r.count, r.least_count, {{ collect("m.item") }} AS partners
FROM limits AS r
JOIN meetings AS m ON m.root = r.root AND m.count >= r.least_count
GROUP BY r.root, r.count, r.least_count
