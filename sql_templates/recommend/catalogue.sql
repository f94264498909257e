-- One row for each item that means something in a cart: it is frequent, or it belongs to a group.
SELECT item, min(label) AS label, min(label) AS name
FROM (
    SELECT value AS item, label FROM {{ lattice.items }}
{% if lattice.ancestors %}
    UNION ALL SELECT item, NULL FROM {{ lattice.ancestors }}
{% endif %}
) AS known
GROUP BY item
