-- Prune: one row for each of those that has no infrequent subset. Two of its subsets are the ones that were joined.
WITH infrequent AS (
{% for without in range(1, length - 1) %}
    {{ "UNION ALL " if not loop.first }}SELECT * FROM {{ joined }} AS c
    WHERE NOT EXISTS (SELECT 1 FROM {{ sets }} AS s WHERE {% for place in range(1, length + 1) if place != without %}{{ " AND " if not loop.first }}s.item_{{ loop.index }} = c.item_{{ place }}{% endfor %})
{% endfor %}
)
SELECT * FROM {{ joined }} AS c
WHERE NOT EXISTS (SELECT 1 FROM infrequent AS i WHERE i.parent = c.parent AND i.item_{{ length }} = c.item_{{ length }})
