-- One row for each number of sibling {{ length }}-itemsets whose unions are certain to be frequent. A child loses
-- some of its parent's baskets; while the losses of several children add up to no more than the parent
-- can spare, every union of them is frequent.
WITH parents AS (
{% if shorter %}
    SELECT id, count FROM {{ shorter }}
{% else %}
    SELECT id, baskets AS count FROM {{ segments }}
{% endif %}
),
children AS (
    SELECT w.segment, w.parent, p.count - s.min_count AS spare,
           sum(p.count - w.count) OVER (
               PARTITION BY w.parent ORDER BY w.count DESC, w.item ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
           ) AS lost
    FROM {{ sets }} AS w
    JOIN parents AS p ON p.id = w.parent
    JOIN {{ segments }} AS s ON s.id = w.segment
),
siblings AS (
    SELECT segment, parent, count(*) AS size FROM children WHERE lost <= spare GROUP BY segment, parent
)
SELECT size, count(*) AS parents, min(parent) AS example
FROM siblings
GROUP BY size
ORDER BY size DESC
