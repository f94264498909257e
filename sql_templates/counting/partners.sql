-- One row for each root item, with the commoner items that it pairs with.
{% if width %}
-- Items whose ids differ by {{ width }} share a bit. That can only add partners, and never changes a count.
{% endif %}
SELECT parent AS root, {{ bit_set("item", width) if width else collect("item") }} AS partners
{% if slots %}
FROM (SELECT parent, unnest(range(item, least(parent, {{ width }}), {{ slots }})) AS item FROM {{ pairs }}) AS pairs_of_buckets
{% else %}
FROM {{ pairs }}
{% endif %}
{% if counted %}
WHERE twin IS NULL
{% endif %}
GROUP BY parent
{% if counted %}
HAVING count(*) >= 2
{% endif %}
