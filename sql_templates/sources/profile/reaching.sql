-- One row: how many items or pairs reach each count.
{% for count in least %}
{{ "SELECT" if loop.first else "      " }} count(CASE WHEN baskets >= {{ count }} THEN 1 END) AS reaching_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
