-- One row for each item of the search, with its id among all items as its value.
SELECT i.id, i.segment, i.segment AS segment_1, a.id AS value, a.row_count
FROM {{ lattice.items }} AS i
JOIN {{ items }} AS a ON a.segment = i.segment AND a.value = i.value
