-- One row for each item pattern, with the number of baskets that hold all of its items.
WITH holders AS (
    SELECT p.id{{ ", max(m.weight) AS weight" if lines.weighted }}
    FROM {{ lattice.sets }} AS p
    JOIN {{ members }} AS r ON r.item = p.item
    JOIN {{ lattice.subsets }} AS e ON e.id = p.id
    JOIN {{ members }} AS m ON m.item = e.item AND {{ same_basket("m", "r", lines) }}
    GROUP BY p.id, p.length{{ and_columns("m", lines.keys) }}
    HAVING count(*) = p.length
)
SELECT p.id, p.segment, p.length, p.item, p.rank, coalesce(c.count, 0) AS count
FROM {{ lattice.sets }} AS p
LEFT JOIN (SELECT h.id, {{ basket_total("h", lines) }} AS count FROM holders AS h GROUP BY h.id) AS c ON c.id = p.id
