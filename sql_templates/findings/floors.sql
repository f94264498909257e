{% if options.targets %}
-- One row for each segment, with the least count of a pair to look at.
SELECT id AS segment, 2 AS least_count FROM {{ segments }}
{% else %}
-- One row for each segment, with a count that its {{ most_pairs }} commonest pairs all reach.
SELECT s.id AS segment, least(s.min_count, coalesce(p.count, 2)) AS least_count
FROM {{ segments }} AS s
LEFT JOIN (
    SELECT segment, count, pairs, sum(pairs) OVER (PARTITION BY segment ORDER BY count DESC) AS so_far
    FROM (SELECT segment, count, count(*) AS pairs FROM {{ pair_counts }} WHERE count > 2 GROUP BY segment, count) AS counted
) AS p ON p.segment = s.id AND p.so_far >= {{ most_pairs }} AND p.so_far - p.pairs < {{ most_pairs }}
{% endif %}
