-- One row for each segment, with its threshold raised above a count at which too many itemsets tie.
SELECT s.id{{ and_columns("s", columns) }}, s.baskets, s.status,
       greatest(s.least_count, coalesce(f.count + 1, 0)) AS least_count,
       greatest(s.min_count, coalesce(f.count + 1, 0)) AS min_count,
       s.is_filled AND f.count IS NULL AS is_filled
FROM {{ segments }} AS s
LEFT JOIN {{ floods }} AS f ON f.segment = s.id
