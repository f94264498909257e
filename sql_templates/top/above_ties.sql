-- One row for each segment, with its threshold raised above a count at which too many itemsets tie.
SELECT s.id{{ and_columns("s", lines.segment_columns) }}, s.baskets, s.status,
       greatest(s.least_count, coalesce(t.count + 1, 0)) AS least_count,
       greatest(s.min_count, coalesce(t.count + 1, 0)) AS min_count,
       s.is_filled AND t.count IS NULL AS is_filled
FROM {{ segments }} AS s
LEFT JOIN {{ ties }} AS t ON t.segment = s.id
