-- One row for each of the ten commonest items.
SELECT {{ "n.label" if labels else text("c.item") }} AS name, c.baskets
FROM {{ counts }} AS c
{% if labels %}
JOIN {{ labels }} AS n ON n.item = c.item
{% endif %}
ORDER BY c.baskets DESC, c.item
LIMIT 10
