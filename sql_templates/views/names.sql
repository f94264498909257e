-- One row for each frequent itemset, with its items spelt out in order.
SELECT id, {{ in_order("items") }} AS items{{ ", items_text, codes_text" if with_text }}
FROM (
    SELECT e.id, {{ collect_in_order("i.value") }} AS items{{ "," if with_text }}
{% if with_text %}
           {{ join_in_order("i.label_entry", "i.value") }} AS items_text,
           {{ join_in_order("i.code_entry", "i.value") }} AS codes_text
{% endif %}
    FROM {{ lattice.subsets }} AS e
{% if with_text %}
    JOIN (
        SELECT id, value,
               {{ list_entry("label") }} AS label_entry,
               {{ list_entry("code") }} AS code_entry
        FROM (SELECT id, value, label, {{ text("value") }} AS code FROM {{ lattice.items }}) AS spelt
    ) AS i ON i.id = e.item
{% else %}
    JOIN {{ lattice.items }} AS i ON i.id = e.item
{% endif %}
    GROUP BY e.id
) AS gathered
