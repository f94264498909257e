{# Part of fisher.sql: the sum of each tail, as a multiple of its first term. #}
terms AS (
    SELECT {{ rule }}, a, b, c, d, direction, log_first, log_chance,
           {{ element(series("steps")) }} AS step
    FROM spans{{ elements(series("steps")) }}
),
sums AS (
    -- Summed as whole numbers, so that the order of the terms cannot change the last digit.
    SELECT {{ rule }}, direction, log_chance,
           {{ double("sum(" ~ bigint("round(1e13 * exp(greatest(-50, " ~ log_ways("a + step * direction", "b - step * direction", "c - step * direction", "d + step * direction") ~ " - log_first)))") ~ ")") }} / 1e13 AS times_first
    FROM terms
    GROUP BY {{ rule }}, direction, log_chance
)
