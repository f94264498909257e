-- One row for each root item and each different way its baskets look when cut down to its partners,
-- with how many baskets look that way. An itemset is counted here, under its rarest item.
SELECT root, items, {{ basket_total("cut", lines) }} AS weight
FROM (
    SELECT b.root{{ ", b.weight" if lines.weighted }},
           {{ in_bit_set("b.items", "p.partners", width) if width else intersection("b.items", "p.partners") }} AS items
    FROM (
        {{ (item_and_lower if fewest else item_and_all)("root", baskets, ", weight" if lines.weighted else "") }}
        WHERE {{ array_length("items") }} > {{ fewest }}
    ) AS b
    JOIN {{ partners }} AS p ON p.root = b.root
{% if batch.of > 1 %}
    WHERE {{ remainder("p.root", batch.of) }} = {{ batch.number }}
{% endif %}
) AS cut
GROUP BY root, items
