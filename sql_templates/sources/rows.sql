{% from "sources/fragments.sql" import field %}
-- One row for each source row{{ " that passes the filter" if where }}, with the columns that mining needs.
{% if "matches" in fields %}
SELECT r.*, max(CASE WHEN matches THEN 1 ELSE 0 END) OVER (PARTITION BY {{ basket | join(", ") }}) AS basket_matches
FROM (
{% endif %}
{% for name, each in fields.items() %}
{{ "SELECT" if loop.first else "      " }} {{ each.sql if plain and not each.cast else field(each) }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}
{% if where %}
WHERE {{ where }}
{% endif %}
{% if "matches" in fields %}
) AS r
{% endif %}
