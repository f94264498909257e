-- Candidates of length {{ length }}: one row for each frequent {{ length - 1 }}-itemset and each item that could extend it,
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
    SELECT x.id AS parent, y.item, x.segment, x.count, x.is_generator
    FROM {{ sets }} AS x
{% if narrowest %}
    JOIN narrowest AS n ON n.id = x.id
{% endif %}
    JOIN {{ sets }} AS y ON y.parent = {{ "n.subset" if narrowest else "x.parent" }} AND y.item < x.item
{% if batch.of > 1 %}
    WHERE {{ remainder("x.id", batch.of) }} = {{ batch.number }}
{% endif %}
),
-- Besides the parent, a candidate's subsets are the parent's own subsets, each with the new item added.
looked_up AS (
    SELECT j.parent, j.item, j.segment,
           count(*) - count(s.id) AS missing_subsets,
           min(least(s.count, j.count)) AS ceiling_count,
           {{ all_of("s.is_generator AND j.is_generator") }} AS of_generators
    FROM joined AS j
    JOIN {{ subsets }} AS e ON e.id = j.parent
    LEFT JOIN {{ sets }} AS s ON s.parent = e.subset AND s.item = j.item
    GROUP BY j.parent, j.item, j.segment
)
SELECT c.parent, c.item, c.segment, c.ceiling_count,
{% if infer %}
       -- If a subset is no generator, the candidate's count is the least count among its subsets.
       c.of_generators AS must_count
{% else %}
       TRUE AS must_count
{% endif %}
FROM looked_up AS c
WHERE NOT EXISTS (
    SELECT 1 FROM looked_up AS m WHERE m.missing_subsets > 0 AND m.parent = c.parent AND m.item = c.item
)
