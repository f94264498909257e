-- One row for each itemset that was counted, with its short and its long baskets added up.
SELECT parent, item, {{ bigint("sum(count)") }} AS count
FROM (
{% for part in parts %}
    {{ "UNION ALL " if not loop.first }}SELECT * FROM {{ part | string | indent }} AS part
{% endfor %}
) AS parts
GROUP BY parent, item
