{% from "sources/fragments.sql" import code, field %}
{{ source }}
LEFT JOIN {{ table }} AS item_table ON item_table.sqlminer_code = {{ code(field(item), ignore_case, has_floats) }}
