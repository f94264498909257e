-- One row for each rule, with its counts in the other source.
SELECT r.segment, r.itemset, r.antecedent, r.consequent, w.count, x.count AS antecedent_count, y.count AS consequent_count, s.baskets
FROM {{ measured }} AS r
JOIN {{ counts }} AS w ON w.id = r.itemset
JOIN {{ counts }} AS x ON x.id = r.antecedent
JOIN {{ counts }} AS y ON y.id = r.consequent
JOIN {{ segments }} AS s ON s.id = r.segment
