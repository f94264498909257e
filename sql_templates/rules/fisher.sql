-- One row for each rule, with Fisher's one-sided p: the chance of so many baskets with both sides, if they were unrelated.
-- The sum runs from the rule's count away from the expected one, and stops where the terms no longer matter.
{% set rule = "segment, itemset, antecedent, consequent, count, antecedent_count, consequent_count, baskets" ~ (", item" if by_item | default(false) else "") %}
{% macro log_ways(a, b, c, d) %}-{{ log_factorial(a) }} - {{ log_factorial(b) }}
               - {{ log_factorial(c) }} - {{ log_factorial(d) }}{% endmacro %}
WITH tables AS (
    SELECT r.*,
           {{ cells("r") }}
    FROM {{ splits }} AS r
),
tails AS (
    SELECT t.*,
           CASE WHEN a * n > x * y THEN 1 ELSE -1 END AS direction,
           CASE WHEN a * n > x * y THEN least(b, c) ELSE least(a, d) END AS last_step,
           -- Each term is at most this fraction of the one before.
           CASE WHEN a * n > x * y THEN b * c / ((a + 1) * (d + 1)) ELSE a * d / ((b + 1) * (c + 1)) END AS decay,
           {{ log_ways("a", "b", "c", "d") }} AS log_first
    FROM tables AS t
),
spans AS (
    SELECT t.*,
           {{ bigint("ceil(least(last_step, 30 + 10 * sqrt(x * y * (n - x) * (n - y) / greatest(n * n * n, 1)), -35 / ln(least(greatest(decay, 1e-9), 0.999999))))") }} AS steps,
           log_first + {{ log_factorial("x") }} + {{ log_factorial("n - x") }}
               + {{ log_factorial("y") }} + {{ log_factorial("n - y") }} - {{ log_factorial("n") }} AS log_chance
    FROM tails AS t
),
{% include "rules/fisher_sums.sql" %}

SELECT {{ rule }},
       CASE WHEN direction = -1 THEN 1 - exp(greatest(-600, log_chance)) * (times_first - 1)
            WHEN log_chance < -700 THEN 0
            ELSE least(1, exp(log_chance) * times_first) END AS tail_p
FROM sums
