-- Round {{ round }}: one row for each of a root's {{ most }} commonest closed itemsets so far, and for those that tie with the last.
-- Candidates with the same baskets are one closed itemset. Only a set above the last count is worth extending.
{% set block %}{{ text("block") }}{% for word in range(words) %} || ' ' || {{ text("word_" ~ word) }}{% endfor %}{% endset %}
WITH spelt AS (
    SELECT id, {{ in_order("blocks") }} AS baskets
    FROM (SELECT id, {{ collect_in_order(block) }} AS blocks FROM {{ set_bitmaps }} GROUP BY id) AS gathered
),
closed AS (
    SELECT min(c.id) AS id, c.root, c.count, c.least_count, count(CASE WHEN c.is_extended THEN 1 END) > 0 AS is_extended
    FROM {{ candidates }} AS c
    JOIN spelt AS b ON b.id = c.id
    GROUP BY c.root, c.count, c.least_count, b.baskets
),
placed AS (
    SELECT *,
           row_number() OVER (PARTITION BY root ORDER BY count DESC, id) AS place,
           row_number() OVER (PARTITION BY root, is_extended ORDER BY count DESC, id) AS turn
    FROM closed
),
raised AS (
    SELECT id, root, count, is_extended, turn,
           max(CASE WHEN place = {{ most }} THEN count ELSE least_count END) OVER (PARTITION BY root) AS least_count
    FROM placed
)
SELECT id, root, count, least_count, is_extended,
       NOT is_extended AND count > least_count AND turn <= {{ at_once }} AS is_next
FROM raised
WHERE count >= least_count
