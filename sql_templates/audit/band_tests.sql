-- One row for each segment and antecedent item, with its bands added up, where the rule occurs.
SELECT segment, place, {{ length }} AS length, 0 AS antecedent, 0 AS consequent, {{ bigint("sum(count)") }} AS count,
       {{ bigint("sum(with_item)") }} AS antecedent_count, {{ bigint("sum(with_consequent)") }} AS consequent_count, {{ bigint("sum(baskets)") }} AS baskets,
       {{ expected_in_all("expected_count") }} AS expected_count,
       {{ expected_in_all("most_expected") }} AS most_expected
FROM {{ counts }}
GROUP BY segment, place
HAVING sum(with_item) > 0 AND sum(with_consequent) > 0
