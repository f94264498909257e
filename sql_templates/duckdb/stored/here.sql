{# Whether database_name and schema_name are those of `schema`. A single name may be a schema or a database. #}
{% macro is_here(schema) %}
{% set parts = schema.parts | map("literal") | list %}
{% if parts | length == 2 %}
lower(database_name) = lower({{ parts[0] }}) AND lower(schema_name) = lower({{ parts[1] }})
{%- elif parts %}
(database_name = current_database() AND lower(schema_name) = lower({{ parts[0] }})) OR (lower(database_name) = lower({{ parts[0] }}) AND schema_name = 'main')
{%- else %}
database_name = current_database() AND schema_name = current_schema()
{%- endif %}
{% endmacro %}
