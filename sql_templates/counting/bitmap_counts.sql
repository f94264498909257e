{% if candidates %}
-- One row for each candidate that must be counted, with the number of baskets in both
-- its parent's bitmap and its last item's.
{% else %}
-- One row for each two items under one root, with the number of baskets in both of their bitmaps.
{% endif %}
SELECT parent, item, {{ bigint("sum(shared)") }} AS count
FROM (
    SELECT {{ "c.parent, c.item" if candidates else "x.%s AS parent, y.item" % parent_key }},
       {{ shared_baskets("x", "y", words) }} AS shared
{% if candidates %}
    FROM {{ spread(parent_bitmaps) }} AS x
    JOIN {{ candidates }} AS c ON c.parent = x.{{ parent_key }}
    JOIN {{ bitmaps }} AS y ON {{ in_same_block("c") }}
    WHERE c.must_count{{ fence() }}
{% else %}
    FROM {{ spread(bitmaps) }} AS x
    JOIN {{ spread(bitmaps) }} AS y ON y.root = x.root AND y.block = x.block AND y.item < x.item{{ fence() }}
{% endif %}
) AS blocks
GROUP BY parent, item
