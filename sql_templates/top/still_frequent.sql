-- One row for each {{ length }}-itemset that is still frequent at the raised threshold.
SELECT w.*
FROM {{ sets }} AS w
JOIN {{ segments }} AS s ON s.id = w.segment
WHERE w.count >= s.min_count
