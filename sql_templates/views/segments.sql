-- One row for each segment, with its N, its count threshold and whether it was mined.
SELECT {{ named_segment("s", lattice.segment_names) }}s.baskets, s.min_count, s.status FROM {{ lattice.segments }} AS s
