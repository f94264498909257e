-- One row for each segment, with its N, its count threshold and whether it was mined.
SELECT {{ named_segment("s", segment_names) }}s.baskets, s.min_count, s.status
FROM {{ segments }} AS s
