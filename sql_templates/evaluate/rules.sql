-- One row for each rule, with each count and measure as it was mined and, as new_, in the other source.
WITH names AS (SELECT * FROM {{ names }}),
tables AS (
    SELECT r.*,
           {{ cells("r") }}
    FROM {{ splits }} AS r
),
remeasured AS (
    SELECT antecedent, consequent, count, antecedent_count, consequent_count,
{% for name in measures %}
           {{ measure(name) }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
    FROM tables
)
SELECT {{ named_segment("s", lattice.segment_names) }}x.items AS antecedent, y.items AS consequent,
{% for name in ["count", "antecedent_count", "consequent_count"] + measures %}
       r.{{ name }}, t.{{ name }} AS new_{{ name }}{{ "," if with_text or not loop.last }}
{% endfor %}
{% if with_text %}
       x.items_text AS antecedent_text, y.items_text AS consequent_text{{ ", " ~ rule_id("x", "y") ~ " AS rule_id" if with_id }}
{% endif %}
FROM {{ measured }} AS r
JOIN remeasured AS t ON t.antecedent = r.antecedent AND t.consequent = r.consequent
JOIN names AS x ON x.id = r.antecedent
JOIN names AS y ON y.id = r.consequent
JOIN {{ lattice.segments }} AS s ON s.id = r.segment
