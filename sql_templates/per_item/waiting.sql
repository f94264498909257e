-- The search ended here. One row for each closed itemset that would have taken it further.
SELECT id FROM {{ sets }} WHERE is_next
