-- A row, if some segment ends with fewer itemsets than were asked for.
SELECT id FROM {{ segments }} WHERE status = 'mined' AND NOT is_filled LIMIT 1
