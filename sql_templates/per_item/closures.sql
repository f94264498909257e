-- One row for each closed itemset that was found and each of its items.
SELECT id, item FROM {{ counts }} WHERE count = set_count
