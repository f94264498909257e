{% set weight = ", weight" if lines.weighted else "" %}
{% set bucket = bigint("p.parent") ~ " * 128 + " ~ remainder("p.item", 128) %}
{% if by_bucket %}
-- One row for each bucket of pairs that is common enough to hold one that matters. Buckets are far fewer than pairs.
{% else %}
-- One row for each of some items and each item that shares a basket with it, with the number of those baskets.
{% endif %}
WITH parents AS ({{ some }}),
others AS ({{ others }}),
lists AS (
    SELECT {{ narrowed("items", "p.low", "p.high") }} AS parent_items, {{ narrowed("items", "o.low", "o.high") }} AS items{{ weight }}
    FROM {{ baskets }} AS b
    CROSS JOIN (SELECT min(id) AS low, max(id) AS high FROM parents HAVING count(*) > 0) AS p
    CROSS JOIN (SELECT min(id) AS low, max(id) AS high FROM others HAVING count(*) > 0) AS o
)
SELECT {{ bucket ~ " AS bucket" if by_bucket else "p.parent, p.item" }}, {{ basket_total("p", lines) }} AS count
FROM (
    SELECT parent, {{ element("items") }} AS item{{ weight }}
    FROM (SELECT {{ element("parent_items") }} AS parent, items{{ weight }} FROM lists{{ elements("parent_items") }}) AS b{{ elements("items") }}
    WHERE parent IN (SELECT id FROM parents)
) AS p
WHERE p.item <> p.parent
{% if by_bucket %}
GROUP BY bucket
{% else %}
  AND {{ bucket ~ " IN (SELECT bucket FROM %s)" % buckets if buckets else "p.item IN (SELECT id FROM others)" }}
GROUP BY p.parent, p.item
{% endif %}
{% if floors %}
HAVING {{ basket_total("p", lines) }} >= (SELECT min(least_count) FROM {{ floors }})
{% endif %}
