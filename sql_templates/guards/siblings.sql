-- One row for each of the commonest items that extend {{ "one parent" if parent else "the parent with the most children" }}, to say what passes a guard.
SELECT i.value, i.label, w.segment, w.count
FROM {{ sets }} AS w
JOIN {{ items }} AS i ON i.id = w.item
WHERE w.parent = {% if parent %}{{ parent }}{% else %}(SELECT parent FROM {{ sets }} GROUP BY parent ORDER BY count(*) DESC, parent LIMIT 1){% endif %}

ORDER BY w.count DESC, w.item
LIMIT 5
