-- One row for each candidate that must be counted, with the number of baskets in both
-- its parent's bitmap and its last item's.
SELECT c.parent, c.item,
       {{ bigint("sum(" ~ shared_baskets("x", "y", words) ~ ")") }} AS count
FROM {{ spread(parent_bitmaps) }} AS x
JOIN {{ candidates }} AS c ON c.parent = x.{{ parent_key }}
JOIN {{ bitmaps }} AS y ON y.item = {{ not_before("c.item", "x.block") }} AND y.root = x.root AND y.block = x.block
WHERE c.must_count
GROUP BY c.parent, c.item
