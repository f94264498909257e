-- Sets: one row for each frequent itemset of any length.
SELECT w.id, w.segment, w.length, w.parent, w.item, {{ "coalesce(r.count, w.count) AS count" if recounts else "w.count" }}
FROM (
{% for level in levels %}
    {{ "UNION ALL " if not loop.first }}SELECT * FROM {{ level.sets }}
{% endfor %}
) AS w
{% if recounts %}
LEFT JOIN {{ recounts }} AS r ON r.id = w.id
{% endif %}
{% if segments %}
JOIN {{ segments }} AS s ON s.id = w.segment
WHERE w.count >= s.min_count
{% endif %}
