-- Level 2: one row for each frequent pair. Its parent is the rarer item.
SELECT {{ set_id(2, "x.id, y.id") }} AS id,
       x.segment, 2 AS length, x.id AS parent, y.item, c.count,
       CASE c.count WHEN x.count THEN x.id WHEN y.count THEN y.id END AS twin
FROM {{ counts }} AS c
JOIN {{ sets }} AS x ON x.id = c.parent
JOIN {{ sets }} AS y ON y.id = c.item AND y.id < x.id
JOIN {{ segments }} AS s ON s.id = x.segment
WHERE c.count >= s.min_count
{% if lines.ancestors %}
  AND {{ unrelated("x.id", "y.id", lines, items) }}
{% endif %}
