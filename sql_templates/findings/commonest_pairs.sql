-- One row for each pair to look at, with its count.
{% if not options.targets %}
SELECT p.* FROM {{ pair_counts }} AS p JOIN {{ floors }} AS f ON f.segment = p.segment WHERE p.count >= f.least_count
UNION ALL
{% endif %}
SELECT x.segment, x.id AS one, y.id AS other, c.count
FROM {{ company }} AS c
JOIN {{ common }} AS x ON x.id = c.parent AND c.count >= x.least_count
JOIN {{ common }} AS y ON y.id = c.item
WHERE {{ not_before("y.place", "c.item") }} < x.place OR NOT y.is_open
