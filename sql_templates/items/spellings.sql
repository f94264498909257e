-- One row with the number of distinct items, and two of them that differ only in letter case, if any do.
WITH spellings AS (
    SELECT count(DISTINCT item) AS items, min({{ text("item") }}) AS one, max({{ text("item") }}) AS other
    FROM {{ line_counts }}
    GROUP BY lower({{ text("item") }})
)
SELECT {{ bigint("coalesce(sum(items), 0)") }} AS items,
       count(CASE WHEN items > 1 THEN 1 END) AS clashes,
       min(CASE WHEN items > 1 THEN '"' || one || '" and "' || other || '"' END) AS example
FROM spellings
