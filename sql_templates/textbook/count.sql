{% set last = "m1.item" if length == 1 else "m.item" %}
{% set first %}{% for place in range(1, length) %}{{ "p.item_%d, " % place if candidates else "m1.item, " }}{% endfor %}{% endset %}
{% set parent = "p.parent" if candidates else bigint("m1.item") if length == 2 else "s.id" %}
{% if length == 1 %}
-- Count: one row for each item that enough baskets hold. Its parent is its segment, which is the empty set.
{% elif length == 2 %}
-- Join and count: one row for each two items that enough baskets hold. A pair has no other subsets to prune by.
{% else %}
-- Count: one row for each candidate that enough baskets hold. They have its parent's items (p), and its last (m).
{% endif %}
SELECT {{ bigint(last) if length == 1 else set_id(length, first ~ last) }} AS id, s.id AS segment, {{ length }} AS length, {{ parent }}{{ " AS parent" if not candidates }},
       {{ last }}, {{ basket_total("m1", lines) }} AS count, {{ "m1.item AS item_1, " if length == 2 else first }}{{ last }} AS item_{{ length }}
{% if candidates %}
FROM (SELECT DISTINCT parent, {{ first | replace("p.", "") | trim(", ") }} FROM {{ candidates }}) AS p
JOIN {{ members }} AS m1 ON m1.item = p.item_1 JOIN {{ segments }} AS s ON s.id = m1.segment
{% else %}
FROM {{ members }} AS m1 JOIN {{ segments }} AS s ON s.id = m1.segment
{% endif %}
{% if length > 1 %}
JOIN {{ members }} AS m ON {{ same_basket("m", "m1", lines) }}{{ " AND m.segment = m1.segment AND m.item < m1.item" if not candidates }}
{% endif %}
{# As plain joins, these would tempt a planner to start from a common item. #}
{% if candidates %}
WHERE EXISTS (SELECT 1 FROM {{ candidates }} AS c WHERE c.parent = p.parent AND c.item_{{ length }} = m.item)
{% for place in range(2, length) %}
  AND EXISTS (SELECT 1 FROM {{ members }} AS o WHERE {{ same_basket("o", "m1", lines) }} AND o.item = p.item_{{ place }})
{% endfor %}
{% elif length == 2 and lines.ancestors %}
WHERE {{ unrelated("m1.item", "m.item", lines, items) }}
{% endif %}
GROUP BY s.id, s.min_count, {{ "p.parent, " if candidates }}{{ first }}{{ last }}
HAVING {{ basket_total("m1", lines) }} >= s.min_count
