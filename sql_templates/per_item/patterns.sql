-- Patterns: one row for each of an item's {{ most }} commonest closed itemsets. Ties go to the longer set, then by items.
WITH spelt AS (
    -- Not every engine can order by an array, so a set is spelt as the places of its items, all of one width.
    SELECT e.id, count(*) AS length, {{ join_in_order(text("1000000000 + i.place"), "i.place") }} AS items
    FROM {{ closures }} AS e
    JOIN (SELECT id, row_number() OVER (ORDER BY value ASC, id ASC) AS place FROM {{ items }}) AS i ON i.id = e.item
    GROUP BY e.id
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
