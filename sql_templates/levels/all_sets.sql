{% set union = union_of(levels | map(attribute="sets"), "id, segment, length, parent, item, count") %}
-- Sets: one row for each frequent itemset of any length.
{% if recounts or segments %}
SELECT w.id, w.segment, w.length, w.parent, w.item, {{ "coalesce(r.count, w.count) AS count" if recounts else "w.count" }}
FROM (
    {{ union | indent }}
) AS w
{% else %}
{{ union }}
{% endif %}
{% if recounts %}
LEFT JOIN {{ recounts }} AS r ON r.id = w.id
{% endif %}
{% if segments %}
JOIN {{ segments }} AS s ON s.id = w.segment
WHERE w.count >= s.min_count
{% endif %}
