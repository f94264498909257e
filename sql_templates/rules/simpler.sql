-- One row for each rule with {{ length }} {{ "item" if length == 1 else "items" }} in its antecedent, confident or not, with the best confidence
-- among all smaller antecedents for the same consequent.
SELECT itemset, antecedent, consequent, simpler_confidence, greatest(simpler_confidence, confidence) AS best_confidence
FROM (
    SELECT w.id AS itemset, x.id AS antecedent, r.consequent,
           {{ double("w.count") }} / x.count AS confidence, max(r.best_confidence) AS simpler_confidence
    FROM {{ shorter }} AS r
    JOIN {{ lattice.subsets }} AS grown ON grown.subset = r.itemset
    JOIN {{ lattice.subsets }} AS added ON added.subset = r.antecedent AND added.item = grown.item
    JOIN {{ lattice.sets }} AS w ON w.id = grown.id
    JOIN {{ lattice.sets }} AS x ON x.id = added.id
    GROUP BY w.id, x.id, r.consequent, w.count, x.count
) AS grown_rules
