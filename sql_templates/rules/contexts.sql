-- One row for each rule and antecedent item, with the 2×2 table of that item and the consequent
-- in their context: the baskets that hold the rest of the antecedent.
SELECT r.segment, r.itemset, r.antecedent, r.consequent, e.item, e.subset AS context, y.id AS without_item,
       r.count, r.antecedent_count, y.count AS consequent_count, coalesce(z.count, r.baskets) AS baskets
FROM {{ rules }} AS r
JOIN {{ lattice.subsets }} AS e ON e.id = r.antecedent
JOIN {{ lattice.subsets }} AS f ON f.id = {{ not_before("r.itemset", "e.item") }} AND f.item = {{ not_before("e.item", "r.segment") }}
JOIN {{ lattice.sets }} AS y ON y.id = f.subset
LEFT JOIN {{ lattice.sets }} AS z ON z.id = e.subset
