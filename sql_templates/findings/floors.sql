{% set floor = "greatest(2, s.least_count)" if options.has_threshold else bigint(2) %}
{% if options.targets %}
-- One row for each segment, with the least count of a pair to look at.
SELECT s.id AS segment, {{ floor }} AS least_count FROM {{ segments }} AS s
{% else %}
-- One row for each segment, with a count that its {{ most_pairs }} commonest pairs all reach.
SELECT s.id AS segment, greatest({{ floor }}, least(s.min_count, coalesce(p.count, 0))) AS least_count
FROM {{ segments }} AS s
LEFT JOIN (
    SELECT segment, count, pairs, sum(pairs) OVER (PARTITION BY segment ORDER BY count DESC) AS so_far
    FROM (SELECT segment, count, count(*) AS pairs FROM {{ pair_counts }} WHERE count > 2 GROUP BY segment, count) AS counted
) AS p ON p.segment = s.id AND p.so_far >= {{ most_pairs }} AND p.so_far - p.pairs < {{ most_pairs }}
{% endif %}
