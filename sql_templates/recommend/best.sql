-- One row for each {{ "basket and each item that it" if keys else "item that the cart" }} lacks and is offered, with the best such offer.
WITH best AS (
    SELECT o.segment{{ and_columns("h", keys) }}, o.item_id, min(o.place) AS place
    FROM {{ held }} AS h
    JOIN {{ offers }} AS o ON o.antecedent_id = h.id
    GROUP BY o.segment{{ and_columns("h", keys) }}, o.item_id
)
SELECT *
FROM (
    SELECT b.place{{ and_columns("b", keys) }},
           {{ integer("row_number() OVER (PARTITION BY b.segment" ~ and_columns("b", keys) ~ " ORDER BY b.place ASC)") }} AS rank
    FROM best AS b
    WHERE NOT EXISTS (
        SELECT 1 FROM {{ members }} AS m WHERE m.item = b.item_id{% for key in keys %} AND m.{{ key }} = b.{{ key }}{% endfor %}

    )
) AS ranked
{% if top %}
WHERE rank <= {{ top }}
{% endif %}
