-- One row for each quantile bin, with its edges, so that other data can be cut the same way.
{% set segment = rows.lines.segment_columns | list %}
{% for cell, table in ranges.items() %}
{{ "UNION ALL " if not loop.first }}SELECT {{ text(rows.cells[cell] | literal) }} AS heading, {{ (segment + ["bin"]) | join(", ") }},
       {{ as_written("min(amount)") }} AS low, {{ as_written("max(amount)") }} AS high
FROM {{ table }}
GROUP BY {{ (segment + ["bin"]) | join(", ") }}
{% endfor %}
