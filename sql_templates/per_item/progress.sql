-- One row with the number of patterns that are certain, and of the sets that are still to be extended.
SELECT {{ bigint("coalesce(sum(least(sets, " ~ most ~ ")), 0)") }} AS patterns, {{ bigint("coalesce(sum(waiting), 0)") }} AS waiting
FROM (SELECT count(*) AS sets, count(CASE WHEN is_next THEN 1 END) AS waiting FROM {{ sets }} GROUP BY root) AS roots
