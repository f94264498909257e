-- One row for each rule, side and item, for tools that cannot read arrays.
WITH names AS (SELECT * FROM {{ names }})
SELECT {{ named_segment("i", lattice.segment_names) }}{{ rule_id("x", "y") }} AS rule_id,
       sides.side, i.value AS item, i.label
FROM {{ measured }} AS r
JOIN names AS x ON x.id = r.antecedent
JOIN names AS y ON y.id = r.consequent
CROSS JOIN (SELECT 'antecedent' AS side UNION ALL SELECT 'consequent') AS sides
JOIN {{ lattice.subsets }} AS e ON e.id = CASE sides.side WHEN 'antecedent' THEN r.antecedent ELSE r.consequent END
JOIN {{ lattice.items }} AS i ON i.id = e.item
