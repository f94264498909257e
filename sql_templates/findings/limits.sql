-- One row for each segment, with the correction for its negative pairs: the square of its number of items.
-- A pair that never meets is significant from the least mean up. No item with less than the least reach can be in one.
SELECT *, power(least_mean / {{ low_margin }}, 2) / most_reach AS least_reach
FROM (
    SELECT b.segment, b.baskets, i.correction, i.most_reach, ln(i.correction / {{ level | literal }}) AS least_mean
    FROM (SELECT segment, {{ bigint("sum(baskets)") }} AS baskets FROM {{ bands }} GROUP BY segment) AS b
    JOIN (
        SELECT segment, {{ double("count(*)") }} * count(*) AS correction, max(reach) AS most_reach FROM {{ item_counts }} GROUP BY segment
    ) AS i ON i.segment = b.segment
) AS limits
