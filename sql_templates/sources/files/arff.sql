{% macro unquoted(cell) %}CASE WHEN {{ cell }}[1] IN ('''', '"') THEN trim(regexp_replace({{ cell }}[2:-2], '\\(.)', '\1', 'g')) ELSE {{ cell }} END{% endmacro %}
-- One row for each instance, with a column for each attribute.
SELECT number AS sqlminer_row,
{% for name, attribute in columns.items() %}
{% if sparse %}
       nullif(coalesce(cells[{{ loop.index0 }}], {{ attribute.omitted | literal }}), '?') AS {{ name | quote }}{{ "," if not loop.last }}
{% else %}
       nullif(cells[{{ loop.index }}], '?') AS {{ name | quote }}{{ "," if not loop.last }}
{% endif %}
{% endfor %}
FROM (
    SELECT number,
{% if sparse %}
           map(
               list_transform(cells, lambda cell: CAST(regexp_extract(cell, '^[0-9]+') AS INTEGER)),
               list_transform(
                   list_transform(cells, lambda cell: regexp_replace(cell, '^[0-9]+\s+', '')),
                   lambda cell: {{ unquoted("cell") }}
               )
           ) AS cells
{% else %}
           list_transform(cells, lambda cell: {{ unquoted("cell") }}) AS cells
{% endif %}
    FROM {{ split }}
)
