-- One row for each {{ last.length }}-itemset that is in the very baskets of a subset, if {{ ties }} or more others are too.
-- Together they are a bundle, and every combination of its items has the same count.
SELECT *
FROM (
    SELECT w.id, w.segment, w.count, e.subset, e.item,
           count(*) OVER (PARTITION BY e.subset) AS ties,
           min(w.id) OVER (PARTITION BY e.subset) AS first_id
    FROM {{ last.sets }} AS w
    JOIN {{ last.subsets }} AS e ON e.id = w.id
    JOIN {{ shorter.sets }} AS p ON p.id = e.subset AND p.count = w.count
) AS tied
WHERE ties >= {{ ties }}
