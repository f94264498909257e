-- Negative pairs: one row for each two items that are together far less than expected, or never.
SELECT {{ named_segment("s", lattice.segment_names) }}n.items, p.count, p.expected_count, p.net_lift, p.evidence, p.p_adjusted{{ ", n.items_text" if with_text }}
FROM {{ negative }} AS p
JOIN {{ names }} AS n ON n.id = p.id
JOIN {{ lattice.segments }} AS s ON s.id = p.segment
