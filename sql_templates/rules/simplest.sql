-- One row for each consequent, as a rule with an empty antecedent: its confidence is its support.
SELECT y.id AS itemset, y.segment AS antecedent, y.id AS consequent, {{ double("y.count") }} / s.baskets AS best_confidence
FROM {{ lattice.sets }} AS y
JOIN {{ lattice.segments }} AS s ON s.id = y.segment
WHERE y.id IN (SELECT consequent FROM {{ splits }})
