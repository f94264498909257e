-- One row for each two items under one root, with the number of baskets in both of their bitmaps.
SELECT x.{{ parent_key }} AS parent, y.item,
       {{ bigint("sum(" ~ shared_baskets("x", "y", words) ~ ")") }} AS count
FROM {{ spread(bitmaps) }} AS x
JOIN {{ spread(bitmaps) }} AS y ON y.root = x.root AND y.block = x.block AND y.item < x.item
GROUP BY x.{{ parent_key }}, y.item
