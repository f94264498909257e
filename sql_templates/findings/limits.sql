-- One row for each segment, with what a negative pair must meet: a count significantly under the margin times
-- the expected one, allowing for every pair of items. No item with less than the least reach can be in one.
SELECT *, power(least_expected, 2) / most_reach AS least_reach
FROM (
    SELECT b.*, i.correction, i.most_reach, ln(i.correction / {{ level | literal }}) / b.margin AS least_expected
    FROM (
        SELECT segment, {{ bigint("sum(baskets)") }} AS baskets,
{% if are_attributes %}
               {{ double(low_margin) }} AS margin
{% else %}
               -- Baskets of one size may be crowded after all, which would make every pair look rare.
               {{ low_margin }} * min(CASE WHEN is_uniform THEN greatest(0.01, 1 - 1 / greatest(d, 1)) ELSE 1 END) AS margin
{% endif %}
        FROM {{ bands }}
        GROUP BY segment
    ) AS b
    JOIN (
        SELECT segment, {{ double("count(*)") }} * count(*) AS correction, max(reach) AS most_reach FROM {{ item_counts }} GROUP BY segment
    ) AS i ON i.segment = b.segment
) AS limits
