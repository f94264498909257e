-- One row for each pair of items, with the number of baskets in both of their bitmaps.
SELECT x.item AS parent, y.item,
       {{ bigint("sum(" ~ shared_baskets("x", "y", words) ~ ")") }} AS count
FROM {{ bitmaps }} AS x
JOIN {{ bitmaps }} AS y ON y.root = x.root AND y.block = x.block AND y.item < x.item
GROUP BY x.item, y.item
