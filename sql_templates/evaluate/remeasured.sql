-- One row for each rule, as ids, with each count and measure as it was mined and, as new_, in the other source.
SELECT r.*, t.count AS new_count, t.antecedent_count AS new_antecedent_count, t.consequent_count AS new_consequent_count,
{% for name in measures %}
       {{ measure(name) }} AS new_{{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ measured }} AS r
JOIN (SELECT r.*, {{ cells("r") }} FROM {{ splits }} AS r) AS t ON t.antecedent = r.antecedent AND t.consequent = r.consequent
