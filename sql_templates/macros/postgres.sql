{# Plain SQL cannot raise an error, but a bad cast can. The aggregate keeps the planner from trying it in advance. #}
{% macro fail_if_any(select, message) %}
SELECT CAST(min({{ this.text(message | literal) }}) AS INTEGER) AS failure
FROM (
{{ select }}
) AS problems
{%- endmacro %}

{% macro text(value) %}CAST({{ value }} AS TEXT){% endmacro %}
{% macro double(value) %}CAST({{ value }} AS DOUBLE PRECISION){% endmacro %}
{% macro exact(value) %}{{ value }} COLLATE "C"{% endmacro %}
{# IS NOT DISTINCT FROM would be a nested loop. Arrays hash, and their NULLs are equal. #}
{% macro same(left, right) %}ARRAY[{{ left }}] = ARRAY[{{ right }}]{% endmacro %}

{% macro quotient(value, divisor) %}{{ value }} / {{ divisor }}{% endmacro %}
{% macro bit_count(word) %}bit_count({{ word }}::BIT(64)){% endmacro %}
{% macro part(values, parts) %}(hashtext(concat({{ values | join(", ") }})) & 2147483647) % {{ parts }}{% endmacro %}

{% macro lower(value) %}lower({{ value }} COLLATE "default"){% endmacro %}
{% macro all_matches(value, pattern) %}ARRAY(SELECT (regexp_matches({{ value }}, {{ ("(" ~ pattern ~ ")") | literal }}, 'g'))[1]){% endmacro %}
{% macro matches(value, pattern) %}({{ value }} ~ {{ pattern | literal }}){% endmacro %}
{% macro json_text(value) %}(CAST({{ value }} AS JSON) #>> '{}'){% endmacro %}
{% macro unpivot(table, headings) %}
{{ table }} JOIN LATERAL (VALUES
{% for column, heading in headings.items() %}
        ({{ heading | literal }}, {{ column }}){{ "," if not loop.last }}
{% endfor %}
    ) AS cells (heading, cell) ON cell IS NOT NULL
{%- endmacro %}
