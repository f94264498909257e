-- One row for each of those rules, with Fisher's p for the antecedent item that adds least to it.
SELECT antecedent, consequent, max(tail_p) AS weakest_p
FROM {{ tests }}
GROUP BY antecedent, consequent
