-- One row for each pair that is significantly under {{ low_margin }} times the least that chance could give.
SELECT row_number() OVER (ORDER BY one, other) AS id, segment, one, other, count, expected_count, a / expected_count AS net_lift,
       {{ evidence("a", "expected_count") }} AS evidence,
       {{ adjusted("log_p", "correction") }} AS p_adjusted
FROM (
    SELECT *, {{ log_p_of_so_few("a", "mean") }} AS log_p
    FROM (
        SELECT p.*, {{ double("p.count") }} AS a, {{ low_margin }} * p.least_expected AS mean, t.correction
        FROM {{ pairs }} AS p
        JOIN {{ limits }} AS t ON t.segment = p.segment
    ) AS pairs
) AS tails
WHERE log_p <= ln({{ level | literal }} / correction) AND a < expected_count
