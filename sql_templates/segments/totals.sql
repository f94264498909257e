-- One row of totals over the segments, for the summary.
SELECT count(*) AS segments,
       count(CASE WHEN status = 'skipped' THEN 1 END) AS skipped,
       {{ bigint("coalesce(sum(baskets), 0)") }} AS baskets,
       min(CASE WHEN status = 'mined' THEN min_count END) AS lowest_count,
       max(CASE WHEN status = 'mined' THEN min_count END) AS highest_count
FROM {{ segments }}
