-- One row for each pair, together or not, that would be negative if as much were expected as its items' reaches allow.
WITH common AS (
    SELECT c.id, c.segment, c.place, c.reach, t.least_mean{{ ", " ~ is_target("i", options) ~ " AS is_target" if options.targets }}
    FROM {{ paired }} AS p
    JOIN {{ item_counts }} AS c ON c.id = p.value
{% if options.targets %}
    JOIN {{ items }} AS i ON i.id = c.id
{% endif %}
    JOIN {{ limits }} AS t ON t.segment = c.segment
    WHERE c.reach >= t.least_reach
),
pairs AS (
    SELECT x.segment, x.id AS one, y.id AS other, {{ low_margin }} * sqrt(x.reach * y.reach) AS mean, x.least_mean
    FROM common AS x
    JOIN common AS y ON y.segment = x.segment AND y.place < x.place
    WHERE {{ low_margin }} * sqrt(x.reach * y.reach) >= x.least_mean{{ " AND (x.is_target OR y.is_target)" if options.targets }}
)
SELECT segment, one, other, count
FROM (
    SELECT p.*, coalesce(c.count, 0) AS count, {{ double("coalesce(c.count, 0)") }} AS a
    FROM pairs AS p
    LEFT JOIN {{ pair_counts }} AS c ON c.one = p.one AND c.other = p.other
) AS counted
WHERE {{ log_p_of_so_few("a", "mean") }} <= -least_mean
