{# A row of p stands for a parent in a basket, and a row of m for one more item there. #}
{% set last = "p.item" if length == 1 else "m.item" %}
{% set first %}{% for place in range(1, length) %}{{ "p.item_%d, " % place if candidates else "p.item, " }}{% endfor %}{% endset %}
{% set parent = "p.parent" if candidates else bigint("p.item") if length == 2 else "s.id" %}
{% if length == 1 %}
-- Count: one row for each item that enough baskets hold. Its parent is its segment, which is the empty set.
{% elif length == 2 %}
-- Join and count: one row for each two items that enough baskets hold. A pair has no other subsets to prune by.
{% else %}
-- Count: one row for each candidate that enough baskets hold. They have its parent's items, and its last one.
{% if not holders %}{% with is_part = true %}{% include "textbook/holders.sql" %}{% endwith %}{% endif %}
{% endif %}
SELECT {{ bigint(last) if length == 1 else set_id(length, first ~ last) }} AS id, s.id AS segment, {{ length }} AS length, {{ parent }}{{ " AS parent" if not candidates }},
       {{ last }}, {{ basket_total("p", lines) }} AS count, {{ "p.item AS item_1, " if length == 2 else first }}{{ last }} AS item_{{ length }}
FROM {{ (holders or "with_parent") if candidates else members }} AS p JOIN {{ segments }} AS s ON s.id = p.segment
{% if length > 1 %}
JOIN {{ members }} AS m ON {{ same_basket("m", "p", lines) }}{{ " AND m.segment = p.segment AND m.item < p.item" if not candidates }}
{% endif %}
{% if candidates %}
WHERE EXISTS (SELECT 1 FROM {{ candidates }} AS c WHERE c.parent = p.parent AND c.item_{{ length }} = {{ only_as_filter("m.item", "p.item_1") }})
{% elif length == 2 and lines.ancestors %}
WHERE {{ unrelated("p.item", "m.item", lines, items) }}
{% endif %}
GROUP BY s.id, s.min_count, {{ "p.parent, " if candidates }}{{ first }}{{ last }}
HAVING {{ basket_total("p", lines) }} >= s.min_count
