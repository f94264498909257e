{% set columns = "c.segment, c.itemset, c.antecedent, c.consequent, c.item, c.count, c.antecedent_count, c.consequent_count, c.baskets" %}
-- One row for each rule and antecedent item, with the count to expect if that item had no link with the consequent:
-- in each band, among the baskets that hold the rest of the antecedent.
SELECT {{ columns }},
       {{ expected_in_all(expected_in_band("z.count", "x.count", "y.count", "w.length")) }} AS expected_count,
       {{ expected_in_all(most_in_band("z.count", "x.count", "y.count")) }} AS most_expected
FROM {{ contexts }} AS c
JOIN {{ lattice.sets }} AS w ON w.id = c.consequent
JOIN {{ set_bands }} AS x ON x.id = c.antecedent
JOIN {{ set_bands }} AS y ON y.id = {{ not_before("c.without_item", "x.band") }} AND y.band = {{ not_before("x.band", "c.item") }}
JOIN {{ set_bands }} AS z ON z.id = {{ not_before("c.context", "x.band") }} AND z.band = {{ not_before("x.band", "c.item") }}
JOIN {{ bands }} AS b ON b.segment = c.segment AND b.band = x.band
GROUP BY {{ columns }}
