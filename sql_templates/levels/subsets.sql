-- One row for each frequent {{ length }}-itemset and each of its items, with the subset that is left without that item.
SELECT id, item, parent AS subset
FROM {{ sets }}
{% if shorter %}
UNION ALL
SELECT w.id, e.item, s.id
FROM {{ sets }} AS w
JOIN {{ shorter.subsets }} AS e ON e.id = w.parent
JOIN {{ shorter.sets }} AS s ON s.parent = e.subset AND s.item = w.item
{% endif %}
