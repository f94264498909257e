-- One row for each itemset that occurs{{ ", in each group" if groups }}, with its count.
{% if groups %}
SELECT {{ quotient("c.id", "g.total") }} AS id{{ and_columns("g", by) }}, c.count
FROM ({{ union_of(levels, "*") }}) AS c
JOIN {{ groups }} AS g ON g.number = {{ remainder("c.id", "(SELECT count(*) FROM " ~ groups ~ ")") }}
{% else %}
{{ union_of(levels, "*") }}
{% endif %}
