{# With no lgamma, a term costs a hundred operations by itself, and one logarithm from the term before. #}
sums AS MATERIALIZED (
    SELECT {{ rule }}, direction, log_chance, 1 + (
        SELECT coalesce(sum(exp(greatest(-50, log_ratio))), 0)
        FROM (
            SELECT sum(ln(CASE direction WHEN 1 THEN (b - step + 1) * (c - step + 1) / ((a + step) * (d + step))
                                         ELSE (a - step + 1) * (d - step + 1) / ((b + step) * (c + step)) END))
                       OVER (ORDER BY step ROWS UNBOUNDED PRECEDING) AS log_ratio
            FROM generate_series(1, steps) AS step
        ) AS terms
    ) AS times_first
    FROM spans
)
