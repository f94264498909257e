{# Always run by DuckDB, whichever engine mined the rows. #}
{% macro list_text(name) %}
array_to_string(list_transform({{ name }}::VARCHAR[], lambda e: {{ list_entry("e") }}), ', ')
{%- endmacro %}
{% macro never_a_formula(text) %}
CASE WHEN regexp_full_match({{ text }}, '-[0-9.]+') THEN {{ text }} ELSE regexp_replace({{ text }}, {{ formula | literal }}, '''\1') END
{%- endmacro %}
-- One row for each row of the relation, in the form that the file needs.
COPY (
    SELECT
{% for column in columns %}
{% set name = "r." ~ column.name | quote %}
{% if format == "sheet" and column.kind == "list" %}
        {{ list_text(name) }}
{% elif format == "csv" and column.kind == "list" %}
        '{' || {{ list_text(name) }} || '}'
{% elif format == "csv" and column.kind in ("text", "other") %}
        {{ never_a_formula(text(name)) }}
{% elif format == "jsonl" and column.type in ("FLOAT", "DOUBLE") %}
        CASE WHEN isinf({{ name }}) OR isnan({{ name }}) THEN to_json(to_json({{ name }})::VARCHAR) ELSE to_json({{ name }}) END
{% else %}
        {{ name }}
{% endif %}
            AS {{ headings[loop.index0] | quote }},
{% endfor %}
    FROM (
{{ select }}
    ) AS r
) TO {{ path | literal }} (FORMAT {{ {"csv": "csv", "jsonl": "json"}.get(format, "parquet") }})
