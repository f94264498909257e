{% macro exact(value) %}{{ value }} COLLATE "binary"{% endmacro %}
{% macro quotient(value, divisor) %}{{ value }} // {{ divisor }}{% endmacro %}
{# bit_count gives a TINYINT, and three of those overflow. #}
{% macro bit_count(word) %}bit_count({{ word }})::SMALLINT{% endmacro %}
{% macro array_length(array) %}len({{ array }}){% endmacro %}

{# DISTINCT or ORDER BY inside an aggregate costs several times more than fixing each list afterwards. #}
{% macro collect_once(value) %}list({{ value }}){% endmacro %}
{% macro each_once(array) %}list_filter({{ array }}, lambda e, place: list_position({{ array }}, e) = place){% endmacro %}
{% macro collect_in_order(value) %}list({{ value }}){% endmacro %}
{% macro in_order(array) %}list_sort({{ array }}, 'ASC'){% endmacro %}
{% macro intersection(array, other) %}list_filter({{ array }}, lambda e: list_contains({{ other }}, e)){% endmacro %}

{% macro series(last) %}range({{ last }} + 1){% endmacro %}
{% macro log_factorial(n) %}lgamma({{ n }} + 1){% endmacro %}
