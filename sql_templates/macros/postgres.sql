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
