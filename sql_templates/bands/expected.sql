-- One row for each rule, with the greatest count that basket size and any of its shorter rules would give.
SELECT antecedent, consequent, max(expected_count) AS expected_count
FROM {{ tests }} AS t
GROUP BY antecedent, consequent
