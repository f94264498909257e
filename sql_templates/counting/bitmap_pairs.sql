-- One row for each two items under one root, with the number of baskets in both of their bitmaps.
SELECT {{ "s.id" if parents else "n.rarer" }} AS parent, n.item, n.count
FROM (
    SELECT x.root, x.item AS rarer, y.item,
       {{ bigint("sum(" ~ shared_baskets("x", "y", words) ~ ")") }} AS count
    FROM {{ bitmaps }} AS x
    JOIN {{ bitmaps }} AS y ON y.root = x.root AND y.block = x.block AND y.item < x.item
    GROUP BY x.root, x.item, y.item
) AS n
{% if parents %}
JOIN {{ parents }} AS s ON s.parent = n.root AND s.item = n.rarer
{% endif %}
