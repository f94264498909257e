{% from "sources/fragments.sql" import none_of %}
-- One row: how many values are missing in each column.
{% for cell in cells %}
{{ "SELECT" if loop.first else "      " }} count(*) - count({{ cell }}) AS {{ cell }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }}
WHERE {{ none_of(left_out) }}
