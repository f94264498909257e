-- One row for each of the longest baskets of the segment that passes a guard, with the usual basket size.
WITH sizes AS (
    SELECT l.{{ lines.keys | join(", l.") }}, count(DISTINCT l.item) AS size
    FROM {{ lines.table }} AS l
    JOIN {{ segments }} AS s ON s.id = {{ segment }}{{ and_same_segment("s", "l", lines) }}
    GROUP BY l.{{ lines.keys | join(", l.") }}
)
SELECT b.*, u.usual_size
FROM sizes AS b
CROSS JOIN (SELECT avg({{ double("size") }}) AS usual_size FROM sizes) AS u
ORDER BY b.size DESC, b.{{ lines.keys | join(", b.") }}
LIMIT 3
