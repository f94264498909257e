-- One row for each {{ length }}-itemset that occurs, with its count.
SELECT w.id, n.count
FROM {{ sets }} AS w
JOIN {{ counts }} AS n ON n.item = w.item{{ " AND n.parent = w.parent" if length > 1 }} AND n.count > 0
