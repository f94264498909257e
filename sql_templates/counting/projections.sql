-- One row for each root item and each different way its cut-down baskets look, with how many look that way.
SELECT root, items, {{ basket_total("cut", lines) }} AS weight
FROM {{ cut }} AS cut
{% if merged %}
WHERE {{ array_length("items") }} BETWEEN {{ fewest }} AND {{ merged }}
{% endif %}
GROUP BY root, items
{% if merged %}
UNION ALL
-- Longer ones are too seldom alike to be worth comparing.
SELECT root, items, {{ "weight" if lines.weighted else 1 }}
FROM {{ cut }}
WHERE {{ array_length("items") }} > {{ merged }}
{% endif %}
