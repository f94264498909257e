{% set sets, subsets = last.sets, last.subsets %}
-- Candidates of length {{ last.length + 1 }}: one row for each frequent {{ last.length }}-itemset and each item that could extend it,
-- unless some subset of the longer set is infrequent.
WITH {% if narrowest %}
narrowest AS (
    -- Any subset could stand in for the parent in the join below. The one with the fewest children is cheapest.
    SELECT id, subset
    FROM (
        SELECT e.id, e.subset, row_number() OVER (PARTITION BY e.id ORDER BY coalesce(f.children, 0), e.subset) AS place
        FROM {{ subsets }} AS e
        LEFT JOIN (SELECT parent, count(*) AS children FROM {{ sets }} GROUP BY parent) AS f ON f.parent = e.subset
    ) AS ranked
    WHERE place = 1
),
{% endif %}
joined AS (
    SELECT x.id AS parent, y.item, x.segment, x.count, x.twin
    FROM {{ sets }} AS x
{% if narrowest %}
    JOIN narrowest AS n ON n.id = x.id
{% endif %}
    JOIN {{ sets }} AS y ON y.parent = {{ "n.subset" if narrowest else "x.parent" }} AND y.item < x.item
{% if by_twins or batch.of > 1 %}
    WHERE {{ "x.twin IS NULL" if by_twins }}{{ " AND " if by_twins and batch.of > 1 }}{{ in_batch(remainder("x.id", 2 * batch.of), batch) if batch.of > 1 }}
{% endif %}
),
-- Besides the parent, a candidate's subsets are the parent's own subsets, each with the new item added.
-- The outer join is an anti-join: a candidate goes if any of them has no match.
looked_up AS (
    SELECT j.parent, j.item, j.segment,
           count(*) - count(s.id) AS missing_subsets,
           min(least(s.count, j.count)) AS ceiling_count,
           {{ where_least("CASE WHEN s.count < j.count THEN s.id ELSE j.parent END", "least(s.count, j.count)") }} AS rarest_subset,
           count(coalesce(s.twin, j.twin)) AS twins
    FROM joined AS j
    JOIN {{ subsets }} AS e ON e.id = j.parent
    LEFT JOIN {{ sets }} AS s ON s.parent = e.subset AND s.item = j.item
    GROUP BY j.parent, j.item, j.segment
)
SELECT c.parent, c.item, c.segment, c.ceiling_count, c.rarest_subset,
       -- If a subset has a twin, the candidate is in the same baskets as its rarest subset.
       c.twins = 0 AS must_count
FROM looked_up AS c
WHERE c.missing_subsets = 0
{% if by_twins and batch.number == 0 %}
UNION ALL
-- A set with a twin takes the same items as its twin does, with the same counts.
SELECT x.id, y.item, x.segment, y.count, y.id, FALSE
FROM {{ sets }} AS x
JOIN {{ sets }} AS y ON y.parent = x.twin AND y.item < x.item
{% endif %}
