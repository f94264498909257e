-- One row for each of a few itemsets and each segment in which it is frequent, with its count there.
WITH wanted AS (
{% for itemset in itemsets %}
    {{ "UNION ALL " if not loop.first }}SELECT {{ loop.index0 }} AS place, {{ itemset | length }} AS length, id AS item FROM {{ lattice.items }} WHERE {{ among("value", itemset) }}
{% endfor %}
),
found AS (
    SELECT w.place, w.length, e.id
    FROM wanted AS w
    JOIN {{ lattice.subsets }} AS e ON e.item = w.item
    GROUP BY w.place, w.length, e.id
    HAVING count(*) = w.length
)
SELECT f.place, t.count{% for name in lattice.segment_names %}, s.segment_{{ loop.index }}{% endfor %}

FROM found AS f
JOIN {{ lattice.sets }} AS t ON t.id = f.id AND t.length = f.length
JOIN {{ lattice.segments }} AS s ON s.id = t.segment
