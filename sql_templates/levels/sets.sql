-- Level {{ length }}: one row for each frequent {{ length }}-itemset, as its parent and its last item.
WITH frequent AS (
    SELECT c.segment, c.parent, c.item, n.count, CASE WHEN n.count = c.ceiling_count THEN c.rarest_subset END AS twin
    FROM {{ counts }} AS n
    JOIN {{ candidates }} AS c ON c.parent = n.parent AND c.item = n.item
    JOIN {{ segments }} AS s ON s.id = c.segment
    WHERE c.must_count AND n.count >= s.min_count
    UNION ALL
    SELECT segment, parent, item, ceiling_count, rarest_subset
    FROM {{ candidates }}
    WHERE NOT must_count
)
SELECT {{ set_id(length, "parent, item") }} AS id,
       segment, {{ length }} AS length, parent, item, count, twin
FROM frequent
