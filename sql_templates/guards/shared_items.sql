-- One row for each of the commonest items among those that the longest baskets are all certain to share,
-- with how many such items there are.
WITH holdings AS (
    SELECT {{ element("items") }} AS item, {{ "weight" if lines.weighted else "1 AS weight" }}
    FROM {{ baskets }}{{ elements("items") }}
    WHERE {{ array_length("items") }} >= {{ size }}
)
SELECT i.value, i.label, i.segment, {{ baskets_needed }} AS count, count(*) OVER (PARTITION BY i.segment) AS size
FROM (SELECT item FROM holdings GROUP BY item HAVING sum(weight) = {{ baskets_needed }}) AS h
JOIN {{ items }} AS i ON i.id = h.item
JOIN {{ segments }} AS s ON s.id = i.segment
WHERE s.min_count <= {{ baskets_needed }}
ORDER BY size DESC, i.id
LIMIT 5
