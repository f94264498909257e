-- One row with the most lines that any item has, to say why nothing is frequent.
SELECT max(line_count) AS line_count FROM {{ line_counts }}
