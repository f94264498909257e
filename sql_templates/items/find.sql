-- One row for each item that an option may mean, the commonest first.
SELECT i.item, {{ text("i.item") }} AS code, {{ "l.label" if labels else text("NULL") }} AS label
FROM (SELECT item, count(*) AS times FROM {{ table }} WHERE item IS NOT NULL GROUP BY item) AS i
{% if labels %}
LEFT JOIN {{ labels }} AS l ON l.item = i.item
{% endif %}
{% if names %}
WHERE {{ text("i.item") }} IN ({{ names | map("literal") | join(", ") }})
{% if labels %}
   OR l.label IN ({{ names | map("literal") | join(", ") }})
{% endif %}
{% for prefix in prefixes %}
   OR left({{ text("i.item") }}, {{ prefix | length }}) = {{ prefix | literal }}
{% endfor %}
{% endif %}
ORDER BY i.times DESC, i.item
LIMIT 50000
