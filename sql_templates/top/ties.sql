-- One row for each segment in which {{ size }} or more children are as common as their parent, with the highest such count.
-- Every combination of those children ties at it.
SELECT segment, max(count) AS count
FROM (
    SELECT w.segment, w.count
    FROM {{ sets }} AS w
    JOIN {{ shorter or segments }} AS p ON p.id = w.parent AND p.{{ "count" if shorter else "baskets" }} = w.count
    GROUP BY w.segment, w.parent, w.count
    HAVING count(*) >= {{ size }}
) AS siblings
GROUP BY segment
