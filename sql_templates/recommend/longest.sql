-- One row with the length of the longest antecedent.
SELECT coalesce(max(length), 1) AS length FROM {{ paths }}
