-- One row for each item, with the name that the rules give it, if they do.
SELECT a.id, a.value, coalesce(i.label, a.label) AS label
FROM {{ items }} AS a
LEFT JOIN {{ lattice.items }} AS i ON i.segment = a.segment AND i.value = a.value
