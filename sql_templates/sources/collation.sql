-- One row for each value that equals one which is spelt in another way.
{% for column in columns %}
{{ "UNION ALL " if not loop.first }}SELECT 1 AS one FROM {{ rows }} GROUP BY {{ column }} HAVING min({{ exact(text(column)) }}) <> max({{ exact(text(column)) }})
{% endfor %}
