-- One row for each itemset that was counted again, with its count.
{% for table in tables %}
{{ "UNION ALL " if not loop.first }}SELECT id, count FROM {{ table }}
{% endfor %}
