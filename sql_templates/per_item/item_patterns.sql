-- Item patterns: one row for each item and each of its commonest closed itemsets.
SELECT {{ named_segment("i", lattice.segment_names) }}i.value AS item, p.rank, n.items, p.count{{ ", i.label AS item_text, n.items_text" if with_text }}
FROM {{ lattice.sets }} AS p
JOIN {{ lattice.items }} AS i ON i.id = p.item
JOIN {{ names }} AS n ON n.id = p.id
