{% set listed = names | map("literal") | join(", ") %}
-- One row for each item that an option may mean, the commonest first.
SELECT i.item, {{ text("i.item") }} AS code, {{ "l.label, l.name" if labels else text("NULL") ~ " AS label, " ~ text("NULL") ~ " AS name" }},
       {{ text("i.item") }}{{ " || ' ' || coalesce(l.label, '')" if labels }} AS answer
FROM (SELECT item, count(*) AS times FROM {{ table }} WHERE item IS NOT NULL GROUP BY item) AS i
{% if labels %}
LEFT JOIN {{ labels }} AS l ON l.item = i.item
{% endif %}
{% if names %}
WHERE {{ text("i.item") }} IN ({{ listed }})
{% if labels %}
   OR l.label IN ({{ listed }}) OR l.name IN ({{ listed }})
{% endif %}
{% for prefix in prefixes %}
   OR left({{ text("i.item") }}, length({{ prefix | literal }})) = {{ prefix | literal }}
{% endfor %}
{% endif %}
ORDER BY i.times DESC, i.item
LIMIT 50000
