-- One row of totals for the summary, with two items that differ only in letter case, if any do.
WITH spellings AS (
    SELECT count(DISTINCT item) AS items, min({{ text("item") }}) AS one, max({{ text("item") }}) AS other
    FROM {{ line_counts }}
    GROUP BY lower({{ text("item") }})
)
SELECT *
FROM (
    SELECT {{ bigint("coalesce(sum(items), 0)") }} AS items,
           min(CASE WHEN items > 1 THEN '"' || one || '" and "' || other || '"' END) AS case_clash
    FROM spellings
) AS of_items
CROSS JOIN (
    SELECT count(*) AS segments,
           count(CASE WHEN status = 'skipped' THEN 1 END) AS skipped,
           {{ bigint("coalesce(sum(baskets), 0)") }} AS baskets,
           min(CASE WHEN status = 'mined' THEN min_count END) AS lowest_count,
           max(CASE WHEN status = 'mined' THEN min_count END) AS highest_count
    FROM {{ segments }}
) AS of_segments
