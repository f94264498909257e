{# From the cells of a text file to values, in DuckDB. #}

{# Without spaces round it, and with its accents composed, which macOS leaves apart. #}
{% macro tidy(cell) %}nullif(nfc_normalize(trim(replace({{ cell }}, chr(9), ' '))), ''){% endmacro %}

{# The value of a cell in one Spelling, or NULL. #}
{% macro convert(cell, spelling) %}
{%- if spelling.formats -%}
try_strptime(translate({{ cell }}, '-.', '//'), [{{ spelling.formats | map("literal") | join(", ") }}])
{%- elif spelling.name == "comma" -%}
TRY_CAST(replace(replace({{ cell }}, '.', ''), ',', '.') AS DOUBLE)
{%- elif spelling.name == "point" -%}
TRY_CAST(replace({{ cell }}, ',', '') AS DOUBLE)
{%- else -%}
TRY_CAST({{ cell }} AS {{ {"integer": "BIGINT", "date": "DATE", "timestamp": "TIMESTAMP", "boolean": "BOOLEAN"}[spelling.kind] }})
{%- endif %}
{%- endmacro %}

{% macro fits(cell, spelling) %}CASE WHEN regexp_full_match({{ cell }}, {{ spelling.pattern | literal }}) THEN {{ convert(cell, spelling) }} IS NOT NULL ELSE false END{% endmacro %}

{% macro distinct_cells(source, column, no_value) %}(SELECT DISTINCT {{ column | quote }} AS cell FROM {{ source }}) WHERE NOT {{ this.among("cell", no_value) }}{% endmacro %}
