-- One row that says of each column whether it has a number too large for a DOUBLE to tell from the next.
{% for column in columns %}
{% set name = column.name | quote %}
{{ "SELECT" if loop.first else "      " }} max({{ "greatest(list_max(" ~ name ~ "), -list_min(" ~ name ~ "))" if column.kind == "list" else "abs(" ~ name ~ ")" }}) >= 2 ** 53{{ "," if not loop.last }}
{% endfor %}
FROM {{ records }}
