{% from "sources/fragments.sql" import code, field %}
-- One row for each item, with the columns of the item table that filters use.
SELECT DISTINCT {{ code(field(key), true) if ignore_case else field(key) }} AS sqlminer_code{% for name, sql in used.items() %}, {{ sql }} AS {{ name | quote }}{% endfor %}

FROM {{ source }}
