-- One row for each frequent item or pair whose count in the source is not the one that was mined.
SELECT w.id
FROM {{ lattice.sets }} AS w
LEFT JOIN {{ links }} AS x ON x.id = w.item
LEFT JOIN {{ item_counts }} AS c ON c.id = x.value
WHERE w.length = 1 AND w.count <> coalesce(c.count, 0)
UNION ALL
SELECT w.one
FROM {{ frequent_pairs }} AS w
JOIN {{ paired }} AS x ON x.value = w.one
JOIN {{ paired }} AS y ON y.value = w.other
LEFT JOIN {{ pair_counts }} AS c
  ON c.one = CASE WHEN x.id > y.id THEN w.one ELSE w.other END AND c.other = CASE WHEN x.id > y.id THEN w.other ELSE w.one END
WHERE w.count <> coalesce(c.count, 0)
