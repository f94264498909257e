-- Bands: one row for each, with its baskets and its crowding: how far one item keeps others out of a basket of
-- that size, by Hájek's approximation. d is the size less the items' squared shares, and 0 if all baskets are alike.
-- Where a few items fill most places, d is small and that is only a guess. The least crowding holds there too.
WITH sized AS (
    SELECT segment, band, is_uniform, min(size) AS smallest, max(size) AS largest, {{ bigint("sum(baskets)") }} AS baskets,
           {{ double("sum(baskets * size)") }} / {{ double("sum(baskets)") }} AS mean_size,
           {{ double("sum(baskets * size * size)") }} / {{ double("sum(baskets)") }} AS mean_square
    FROM {{ sizes }}
    GROUP BY segment, band, is_uniform
),
squares AS (
    SELECT i.segment, c.band, sum({{ double("c.count") }} * c.count) AS total
    FROM {{ item_bands }} AS c
    JOIN {{ items }} AS i ON i.id = c.id
{% if lines.ancestors %}
    WHERE NOT EXISTS (SELECT 1 FROM {{ lines.ancestors }} AS a WHERE a.ancestor = i.value)
{% endif %}
    GROUP BY i.segment, c.band
)
SELECT segment, band, is_uniform, smallest, largest, baskets, mean_size, d,
       CASE WHEN d > 1e-9 AND NOT is_uniform THEN greatest(0, least(0.75, 1 / d - variance / (d * d))) ELSE 0 END AS crowding,
       CASE WHEN d > 1e-9 AND NOT is_uniform THEN greatest(0, 1 / mean_size - variance / (mean_size * mean_size)) ELSE 0 END AS least_crowding
FROM (
    SELECT b.*, b.mean_square - b.mean_size * b.mean_size AS variance, b.mean_size - coalesce(q.total, 0) / b.baskets / b.baskets AS d
    FROM sized AS b
    LEFT JOIN squares AS q ON q.segment = b.segment AND q.band = b.band
) AS bands
