-- One row for each rule, with its counts in the other source.
SELECT r.segment, r.itemset, r.antecedent, r.consequent, s.baskets,
       coalesce(w.count, 0) AS count, coalesce(x.count, 0) AS antecedent_count, coalesce(y.count, 0) AS consequent_count
FROM {{ measured }} AS r
JOIN {{ segments }} AS s ON s.id = r.segment
LEFT JOIN {{ counts }} AS w ON w.id = r.itemset
LEFT JOIN {{ counts }} AS x ON x.id = r.antecedent
LEFT JOIN {{ counts }} AS y ON y.id = r.consequent
