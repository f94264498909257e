{% set kind, shortest, longest = none, [2, options.min_length] | max, options.max_length %}
{% set sets, subsets, items = lattice.sets, lattice.subsets, lattice.items %}
-- One row about the itemsets that could make a rule: how many they are, their highest count, and their best confidence.
WITH wanted AS (
{% include "levels/wanted.sql" %}

)
SELECT count(*) AS itemsets, max(count) AS count, {% if with_confidence | default(false) %}(
    SELECT max({{ double("w.count") }} / x.count)
    FROM wanted AS w
    JOIN {{ subsets }} AS e ON e.id = w.id
    JOIN {{ items }} AS i ON i.id = e.item{{ " AND i.in_consequent" if options.consequent }}
    JOIN {{ sets }} AS x ON x.id = e.subset AND x.length <= {{ options.max_antecedent or "w.length" }}
{% if options.antecedent %}
    WHERE x.id NOT IN (SELECT e.id FROM {{ subsets }} AS e JOIN {{ items }} AS i ON i.id = e.item WHERE NOT i.in_antecedent)
{% endif %}
){% else %}NULL{% endif %} AS confidence
FROM wanted
