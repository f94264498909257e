-- One row for each closed itemset {{ "that is extended next" if only_next else "that was found" }} and each partner of its root,
-- with the number of baskets that hold both. A partner that is in all of the set's baskets is in the set.
SELECT s.id, s.root, s.count AS set_count, s.least_count, y.item,
       {{ bigint("sum(" ~ shared_baskets("x", "y", words) ~ ")") }} AS count
FROM {{ sets }} AS s
JOIN {{ set_bitmaps }} AS x ON x.id = s.id
JOIN {{ bitmaps }} AS y ON y.root = x.root AND y.block = x.block
{% if only_next %}
WHERE s.is_next
{% endif %}
GROUP BY s.id, s.root, s.count, s.least_count, y.item
