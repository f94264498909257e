-- Patterns: one row for each of an item's {{ most }} commonest closed itemsets. Ties go to the longer set, then by items.
WITH spelt AS (
    SELECT id, length, {{ in_order("items") }} AS items
    FROM (
        SELECT e.id, count(*) AS length, {{ collect_in_order("i.value") }} AS items
        FROM {{ closures }} AS e
        JOIN {{ items }} AS i ON i.id = e.item
        GROUP BY e.id
    ) AS gathered
),
ranked AS (
    SELECT s.id, s.root, n.length, s.count,
           row_number() OVER (PARTITION BY s.root ORDER BY s.count DESC, n.length DESC, n.items ASC) AS rank
    FROM {{ sets }} AS s
    JOIN spelt AS n ON n.id = s.id
)
SELECT r.id, i.segment, {{ integer("r.length") }} AS length, r.root AS item, {{ integer("r.rank") }} AS rank, r.count
FROM ranked AS r
JOIN {{ items }} AS i ON i.id = r.root
WHERE r.rank <= {{ most }}
