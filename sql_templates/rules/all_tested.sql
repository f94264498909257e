-- One row with the number of rules tested in all segments, for the summary.
SELECT {{ bigint("coalesce(sum(rules_tested), 0)") }} AS rules_tested FROM {{ tested }}
