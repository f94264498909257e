-- One row for each frequent itemset that the options ask for.
SELECT w.id, w.segment, w.length, w.count
FROM {{ sets }} AS w
WHERE w.length {{ "BETWEEN " ~ shortest ~ " AND " ~ longest if longest else ">= " ~ shortest }}
{% set its_items %}SELECT 1 FROM {{ subsets }} AS e JOIN {{ items }} AS i ON i.id = e.item WHERE e.id = w.id{% endset %}
{% for option in options.targets %}
  AND EXISTS ({{ its_items }} AND i.in_{{ option }})
{% endfor %}
{% if options.antecedent and options.consequent %}
  AND NOT EXISTS ({{ its_items }} AND NOT i.in_antecedent AND NOT i.in_consequent)
{% endif %}
{% if kind == "maximal" %}
  -- Maximal: no superset is frequent.
  AND NOT EXISTS (SELECT 1 FROM {{ subsets }} AS e WHERE e.subset = w.id)
{% elif kind == "closed" %}
  -- Closed: no superset is as common.
  AND NOT EXISTS (
      SELECT 1 FROM {{ subsets }} AS e JOIN {{ sets }} AS s ON s.id = e.id WHERE e.subset = w.id AND s.count = w.count
  )
{% elif kind == "generators" %}
  -- A generator: every subset is commoner, the empty one included.
  AND NOT EXISTS (
      SELECT 1 FROM {{ subsets }} AS e JOIN {{ sets }} AS s ON s.id = e.subset WHERE e.id = w.id AND s.count = w.count
  )
  AND NOT EXISTS (SELECT 1 FROM {{ segments }} AS s WHERE s.id = w.segment AND s.baskets = w.count)
{% endif %}
