{% from "sources/fragments.sql" import code, field %}
-- One row for each row of the item table, as text.
{% for name, each in fields.items() %}
{{ "SELECT" if loop.first else "      " }} {{ code(field(each), true) if ignore_case and name == "code" else field(each) }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}
