-- One row for each rule, with the worst of its tests. The expected count is only nearly right, so a count must beat
-- {{ high_margin }} times the most that it could be, by a Poisson tail. Baskets of one size take Fisher's test.
WITH tails AS (
    SELECT segment, length, antecedent, consequent, count, antecedent_count, expected_count, most_expected,
           CASE WHEN is_uniform
               THEN {{ log_p_by_fisher() }}
               ELSE {{ log_p_of_so_many("a", "mean") }}
           END AS log_p
    FROM (
        SELECT t.*, u.is_uniform, {{ high_margin }} * t.most_expected AS mean,
           {{ cells("t") }}
        FROM {{ tests }} AS t
        JOIN (SELECT DISTINCT segment, is_uniform FROM {{ bands }}) AS u ON u.segment = t.segment
    ) AS tables
)
SELECT r.segment, r.length, r.antecedent, r.consequent, r.count, r.antecedent_count, r.expected_count, r.most_expected,
       r.count / r.expected_count AS net_lift,
       {{ evidence("r.count", "r.expected_count") }} AS evidence,
       {{ adjusted("r.log_p", "t.correction") }} AS p_adjusted
FROM (
    SELECT segment, length, antecedent, consequent, count, antecedent_count, max(expected_count) AS expected_count,
           max(most_expected) AS most_expected, max(log_p) AS log_p
    FROM tails
    GROUP BY segment, length, antecedent, consequent, count, antecedent_count
) AS r
JOIN {{ tested }} AS t ON t.segment = r.segment AND t.length = r.length
