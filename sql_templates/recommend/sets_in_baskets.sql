-- One row for each basket and each set on the way to an antecedent that it holds whole.
{% for table in tables %}
{{ "UNION ALL " if not loop.first }}SELECT {{ bigint("h.item") ~ " AS id" if loop.first else "h.id" }}{{ and_columns("h", keys) }} FROM {{ table }} AS h
{% endfor %}
