-- One row for each item that has no bit in the masks.
SELECT id FROM {{ item_masks }} WHERE place >= {{ masks * 63 }}
