-- One row for each candidate of length {{ length }} that must be counted, with the number of baskets
-- in both its parent's bitmap and its last item's.
SELECT c.parent, c.item,
       {{ bigint("sum(" ~ shared_baskets("x", "y", words) ~ ")") }} AS count
FROM {{ candidates }} AS c
JOIN {{ parent_bitmaps }} AS x ON x.id = c.parent
JOIN {{ bitmaps }} AS y ON y.item = c.item AND y.root = x.root AND y.block = x.block
WHERE c.must_count
GROUP BY c.parent, c.item
