{% set held %}{% for place in range(1, length + 1) %}{{ ", " if not loop.first }}m{{ place }}.item{% endfor %}{% endset %}
{% set parent = "c.parent" if candidates else bigint("m1.item") if length == 2 else "s.id" %}
{% if length == 1 %}
-- Count: one row for each item that enough baskets hold. Its parent is its segment, which is the empty set.
{% elif length == 2 %}
-- Join and count: one row for each two items that enough baskets hold. A pair has no other subsets to prune by.
{% else %}
-- Count: one row for each candidate that enough baskets hold.
{% endif %}
SELECT {{ bigint("m1.item") if length == 1 else set_id(length, held) }} AS id, s.id AS segment, {{ length }} AS length, {{ parent }}{{ " AS parent" if not candidates }},
       m{{ length }}.item, {{ basket_total("m1", lines) }} AS count{% for place in range(1, length + 1) %}, m{{ place }}.item AS item_{{ place }}{% endfor %}

{% if candidates %}
FROM {{ candidates }} AS c JOIN {{ members }} AS m1 ON m1.item = c.item_1
{% else %}
FROM {{ members }} AS m1
{% endif %}
{% for place in range(2, length + 1) %}
JOIN {{ members }} AS m{{ place }} ON {{ same_basket("m" ~ place, "m1", lines) }} AND {{ "m%d.item = c.item_%d" % (place, place) if candidates else "m2.segment = m1.segment AND m2.item < m1.item" }}
{% endfor %}
JOIN {{ segments }} AS s ON s.id = m1.segment
{% if length == 2 and lines.ancestors %}
WHERE {{ unrelated("m1.item", "m2.item", lines, items) }}
{% endif %}
GROUP BY s.id, s.min_count, {{ "c.parent, " if candidates }}{{ held }}
HAVING {{ basket_total("m1", lines) }} >= s.min_count
