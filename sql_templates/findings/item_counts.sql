-- One row for each item, with its count and its place from the commonest.
-- No two items can be expected together more often than the root of the product of their reaches.
SELECT i.id, i.segment, c.count, c.reach, row_number() OVER (PARTITION BY i.segment ORDER BY c.count DESC, i.value DESC) AS place
FROM (
    SELECT c.id, {{ bigint("sum(c.count)") }} AS count, sum({{ double("c.count") }} * c.count / b.baskets) AS reach
    FROM {{ item_bands }} AS c
    JOIN {{ items }} AS i ON i.id = c.id
    JOIN {{ bands }} AS b ON b.segment = i.segment AND b.band = c.band
    GROUP BY c.id
) AS c
JOIN {{ items }} AS i ON i.id = c.id
