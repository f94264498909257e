-- One row for each segment in which these rules have the one that is asked about.
{% macro set_of(values) %}
    SELECT e.id
    FROM {{ lattice.subsets }} AS e
    JOIN {{ lattice.items }} AS i ON i.id = e.item
    GROUP BY e.id
    HAVING count(*) = {{ values | length }} AND count(CASE WHEN {{ among("i.value", values) }} THEN 1 END) = count(*)
{%- endmacro %}
SELECT *
FROM {{ rules }}
WHERE antecedent IN (
{{ set_of(antecedent) }}
) AND consequent IN (
{{ set_of(consequent) }}
)
