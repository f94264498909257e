-- One row for each {{ length }}-itemset that was counted again, with its count.
SELECT w.id, coalesce(n.count, 0) AS count
FROM {{ sets }} AS w
LEFT JOIN {{ counts }} AS n ON n.item = w.item{{ " AND n.parent = w.parent" if length > 1 }}
