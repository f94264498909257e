{# From the cells of a text file to values, in DuckDB. #}

{# Without spaces round it, with plain spaces in it, and with its accents composed, which macOS leaves apart. Plain ASCII skips that work. #}
{% macro tidy(cell, indent=4) %}
{% filter indent(indent) %}
CASE WHEN {{ cell }} > '!' AND strlen({{ cell }}) = length({{ cell }}) AND NOT ends_with({{ cell }}, ' ') AND NOT contains({{ cell }}, chr(9))
     THEN {{ cell }} ELSE nullif(nfc_normalize(trim(replace(replace({{ cell }}, chr(9), ' '), chr(160), ' '))), '') END
{%- endfilter %}
{%- endmacro %}

{# A number without the dress that accounts give it: currency signs, spaces between thousands, and (1) or 1- for -1. #}
{% macro undressed(cell, spelling) %}
{%- if spelling.dressed -%}
regexp_replace(regexp_replace(replace({{ cell }}, '−', '-'), '\pZ*\p{Sc}\pZ*|[\pZ''](\d{3})', '\1', 'g'), '^\((.*)\)$|^(.*)-$', '-\1\2')
{%- else %}{{ cell }}{% endif %}
{%- endmacro %}

{# The value of a cell in one Spelling, or NULL. #}
{% macro convert(cell, spelling) %}
{%- set cell = undressed(cell, spelling) -%}
{%- if spelling.formats -%}
try_strptime(translate({{ cell }}, '-.', '//'), [{{ spelling.formats | map("literal") | join(", ") }}])
{%- elif spelling.name.endswith("comma") -%}
TRY_CAST(replace(replace({{ cell }}, '.', ''), ',', '.') AS DOUBLE)
{%- elif spelling.name.endswith("point") -%}
TRY_CAST(replace({{ cell }}, ',', '') AS DOUBLE)
{%- else -%}
TRY_CAST({{ cell }} AS {{ "HUGEINT" if spelling.name == "long_whole" else {"integer": "BIGINT", "date": "DATE", "timestamp": "TIMESTAMP", "boolean": "BOOLEAN"}[spelling.kind] }})
{%- endif %}
{%- endmacro %}

{% macro fits(cell, spelling) %}CASE WHEN regexp_full_match({{ undressed(cell, spelling) }}, {{ spelling.pattern | literal }}) THEN {{ convert(cell, spelling) }} IS NOT NULL ELSE false END{% endmacro %}

{% macro distinct_cells(source, column, no_value) %}(SELECT DISTINCT {{ column | quote }} AS cell FROM {{ source }}) WHERE NOT {{ this.among("cell", no_value) }}{% endmacro %}

{# What follows FROM for a row for each line of these files. #}
{% macro whole_lines(paths, compression, skip) %}
read_csv([{{ paths | map("literal") | join(", ") }}], columns = {'line': 'VARCHAR'}, skip = {{ skip }}, compression = '{{ compression }}',
    auto_detect = false, header = false, delim = '', quote = '', escape = '', strict_mode = false, hive_partitioning = false)
{%- endmacro %}
