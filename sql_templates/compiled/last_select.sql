{% if "rules" in views %}
-- The rules. The itemsets are in the view whose name ends in _itemsets.
{% else %}
-- The patterns of each item.
{% endif %}
SELECT *
FROM {{ views.get("rules") or views.item_patterns }}
ORDER BY {% for name in segment_names %}{{ name | quote }}, {% endfor %}{{ "leverage DESC, confidence DESC" if "rules" in views else "item, rank" }}
