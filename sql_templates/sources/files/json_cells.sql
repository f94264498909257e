{% from "sources/files/conversions.sql" import tidy %}
-- One row for each record, with its text trimmed. A field that mixes text and numbers becomes text.
{% for column in columns %}
{% set name = column.name | quote %}
{{ "SELECT" if loop.first else "      " }} {% if column.type in ("VARCHAR", "JSON") -%}
{{ tidy(name if column.type == "VARCHAR" else json_text(name)) }} AS {{ name }}
{%- elif column.type in ("VARCHAR[]", "JSON[]") -%}
list_transform({{ name }}, lambda cell: {{ tidy("cell" if column.type == "VARCHAR[]" else json_text("cell")) }}) AS {{ name }}
{%- else %}{{ name }}{% endif %}{{ "," if not loop.last }}
{% endfor %}
FROM {{ records }}
