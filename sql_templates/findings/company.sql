{% set weight = ", weight" if lines.weighted else "" %}
-- One row for each of some items and each item that shares a basket with it, with the number of those baskets.
SELECT p.parent, p.item, {{ basket_total("p", lines) }} AS count
FROM (
    SELECT parent, {{ element("items") }} AS item{{ weight }}
    FROM (
        {{ item_and_all("parent", baskets, weight) }}
    ) AS b{{ elements("items") }}
    WHERE parent IN ({{ some }})
) AS p
WHERE p.item <> p.parent AND p.item IN ({{ others }})
GROUP BY p.parent, p.item
