{% set items, subsets, labels = lattice.items, lattice.subsets, lines.labels %}
-- One row for each item, as before. A name now has its code beside it only if two frequent items share it.
WITH shared_names AS (
    SELECT l.name
    FROM {{ items }} AS i
    JOIN {{ labels }} AS l ON l.item = i.value
    WHERE i.id IN (SELECT item FROM {{ subsets }})
    GROUP BY l.name
    HAVING count(DISTINCT l.label) > 1
)
SELECT i.id, i.segment{{ and_columns("i", lines.segment_columns) }}, i.value,
       CASE WHEN s.name IS NULL AND f.item IS NOT NULL THEN coalesce(l.name, i.label) ELSE i.label END AS label,
{% for option in options.targets %}
       i.in_{{ option }},
{% endfor %}
       i.row_count
FROM {{ items }} AS i
LEFT JOIN (SELECT DISTINCT item FROM {{ subsets }}) AS f ON f.item = i.id
LEFT JOIN {{ labels }} AS l ON l.item = i.value
LEFT JOIN shared_names AS s ON s.name = l.name
