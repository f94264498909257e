-- One row for each table or view that has one of the result's names, and is not a view of sqlminer's to replace.
SELECT name
FROM (
{{ catalog }}
) AS objects
WHERE is_here AND (
{% for name, target in targets.items() %}
    {{ "OR " if not loop.first }}({{ "lower(name) = lower(" ~ name | literal ~ ")" if ignores_case else "name = " ~ name | literal }} AND lower(definition) NOT LIKE {{ ("%" ~ target ~ "%") | literal }})
{% endfor %}
)
