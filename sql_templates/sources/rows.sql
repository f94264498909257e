{% from "sources/fragments.sql" import field %}
-- One row for each source row{{ " that passes the filter" if where }}, with the columns that mining needs.
{% for name, each in fields.items() %}
{{ "SELECT" if loop.first else "      " }} {{ each.sql if plain and not each.cast else field(each) }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}
{% if where %}
WHERE {{ where }}
{% endif %}
