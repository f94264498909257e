-- One row for each recounted item. Whether a name has its code beside it depends on which items the search began with,
-- so the result's own label is taken if it is either form.
SELECT i.id, i.segment, i.value,
{% for option in ("containing", "antecedent", "consequent") if options[option] %}
       i.in_{{ option }},
{% endfor %}
{% for column in lines.segment_columns %}
       i.{{ column }},
{% endfor %}
       CASE WHEN s.label IN (l.name, l.label) THEN s.label ELSE i.label END AS label
FROM {{ items }} AS i
LEFT JOIN {{ lines.labels }} AS l ON l.item = i.value
LEFT JOIN (SELECT value, min(label) AS label FROM {{ stored }} GROUP BY value) AS s ON s.value = i.value
