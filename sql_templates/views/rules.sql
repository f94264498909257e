-- Rules: one row for each, with its items, counts and measures.
WITH names AS (SELECT * FROM {{ names }})
SELECT {{ named_segment("s", lattice.segment_names) }}x.items AS antecedent, y.items AS consequent,
       r.count, r.antecedent_count, r.consequent_count,
       r.{{ options.rule_measures | join(", r.") }}{{ "," if with_text }}
{% if with_text %}
       x.items_text AS antecedent_text, y.items_text AS consequent_text{{ "," if with_id }}
{% endif %}
{% if with_id %}
       {{ rule_id("x", "y") }} AS rule_id
{% endif %}
FROM {{ measured }} AS r
JOIN names AS x ON x.id = r.antecedent
JOIN names AS y ON y.id = r.consequent
{% if lattice.segment_names %}
JOIN {{ lattice.segments }} AS s ON s.id = r.segment
{% endif %}
