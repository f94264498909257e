-- One row for each {{ length }}-itemset and each basket that holds it: a basket that holds its parent and its last item.
SELECT s.id, m.segment{{ and_columns("m", lines.keys) }}, m.item
FROM {{ shorter }} AS h
JOIN {{ members }} AS m ON m.segment = h.segment AND {{ same_basket("m", "h", lines) }} AND m.item < h.item
JOIN {{ sets }} AS s ON s.parent = h.{{ "item" if length == 2 else "id" }} AND s.item = m.item
