-- One row for each root item and each of its baskets, cut down to the root's partners.
-- An itemset is counted under its rarest item, as its root.
SELECT b.root{{ ", b.weight" if lines.weighted }},
       {{ in_bit_set("b.items", "p.partners", width) if width else intersection("b.items", "p.partners") }} AS items
FROM (
    {{ (item_and_lower if fewest else item_and_all)("root", baskets, ", weight" if lines.weighted else "") }}
    WHERE {{ array_length("items") }} {{ "BETWEEN %d AND %d" % (fewest + 1, longest) if longest else "> %d" % fewest }}
) AS b
JOIN {{ partners }} AS p ON p.root = b.root
{% if batch.of > 1 %}
WHERE {{ in_batch(remainder("p.root", 2 * batch.of), batch) }}
{% endif %}
