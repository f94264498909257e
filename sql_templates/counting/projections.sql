-- One row for each root item and each different way its baskets look when cut down to its partners,
-- with how many baskets look that way. An itemset is counted here, under its rarest item.
SELECT root, items, {{ basket_total("cut", lines) }} AS weight
FROM (
    SELECT b.root{{ ", b.weight" if lines.weighted }},
{% if buckets %}
           list_filter(b.items, lambda e: e < b.root AND get_bit(p.partners, e & {{ buckets.slots - 1 }}) = 1) AS items
{% else %}
           {{ intersection("b.items", "p.partners") }} AS items
{% endif %}
    FROM (
        SELECT {{ element("items") }} AS root, items{{ ", weight" if lines.weighted }}
        FROM {{ baskets }}{{ elements("items") }}
        WHERE {{ array_length("items") }} > {{ fewest }}
    ) AS b
    JOIN {{ partners }} AS p ON p.root = {{ "b.root % " ~ buckets.roots if buckets else "b.root" }}
{% if batch.of > 1 %}
    WHERE {{ remainder("p.root", batch.of) }} = {{ batch.number }}
{% endif %}
) AS cut
WHERE {{ array_length("items") }} >= {{ fewest }}
GROUP BY root, items
