-- The rules. The itemsets are in the view whose name ends in _itemsets.
SELECT *
FROM {{ views.rules }}
ORDER BY {% for name in segment_names %}{{ name | quote }}, {% endfor %}leverage DESC, confidence DESC
