{# The statements with which a script refuses a name that it may not take. #}
{% set check %}
SELECT name
FROM (
{% include "stored/catalog.sql" %}

) AS objects
WHERE is_here AND (
{% for kind, view in views.items() %}
{% set target = parts[kind].unqualified | replace(run_id, "sqlminer_________" if replace else run_id) %}
    {{ "OR " if not loop.first }}({{ "lower(name) = lower(" ~ view.name | literal ~ ")" if schema.dialect.ignores_case else "name = " ~ view.name | literal }} AND lower(definition) NOT LIKE {{ ("%" ~ target ~ "%") | literal }})
{% endfor %}
){% endset %}
-- It fails if a table or view has one of the result's names, and is not a view of sqlminer's to replace.
{{ fail_if_any(check, message) }}
