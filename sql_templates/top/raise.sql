-- One row for each segment, with its threshold raised to the count of its wanted itemset at place {{ top }}, if it has as many.
SELECT s.id{{ and_columns("s", lines.segment_columns) }}, s.baskets, s.status, s.least_count,
       greatest(s.min_count, coalesce(r.count, 0)) AS min_count,
       coalesce(r.count, 0) >= s.min_count AS is_filled
FROM {{ segments }} AS s
LEFT JOIN (
    SELECT segment, count, row_number() OVER (PARTITION BY segment ORDER BY count DESC) AS place FROM {{ wanted }}
) AS r ON r.segment = s.id AND r.place = {{ top }}
