-- One row for each way to split a frequent itemset into a confident rule, as ids and counts.
-- Each step moves one more item into the consequent. Confidence can only fall, so a failed rule ends its line.
{% set confident = double("r.count") ~ " / x.count >= " ~ min_confidence | literal %}
WITH RECURSIVE splits{{ recursive_columns("segment, itemset, antecedent, consequent, moved, consequent_length, count, antecedent_count") }} AS (
    SELECT r.segment, r.id AS itemset, e.subset AS antecedent, {{ bigint("e.item") }} AS consequent,
           e.item AS moved, {{ integer(1) }} AS consequent_length, r.count, x.count AS antecedent_count
    FROM {{ rule_sets }} AS r
    JOIN {{ lattice.subsets }} AS e ON e.id = r.id
    JOIN {{ lattice.sets }} AS x ON x.id = e.subset
{% if options.consequent %}
    JOIN {{ lattice.items }} AS i ON i.id = e.item AND i.in_consequent
{% endif %}
    WHERE {{ confident }}
    UNION ALL
    SELECT r.segment, r.itemset, e.subset, y.id, e.item, r.consequent_length + 1, r.count, x.count
    FROM splits AS r
    JOIN {{ lattice.subsets }} AS e ON e.id = r.antecedent AND e.item < r.moved
    JOIN {{ lattice.sets }} AS x ON x.id = e.subset
    JOIN {{ lattice.sets }} AS y ON y.parent = r.consequent AND y.item = e.item
{% if options.consequent %}
    JOIN {{ lattice.items }} AS i ON i.id = e.item AND i.in_consequent
{% endif %}
    WHERE {{ confident }}
{% if max_consequent %}
      AND r.consequent_length < {{ max_consequent }}
{% endif %}
)
SELECT r.segment, r.itemset, r.antecedent, r.consequent, r.count, r.antecedent_count, y.count AS consequent_count, s.baskets
FROM {{ whole_recursion("splits") }} AS r
JOIN {{ lattice.sets }} AS y ON y.id = r.consequent
JOIN {{ lattice.segments }} AS s ON s.id = r.segment
{% if options.max_antecedent %}
JOIN {{ lattice.sets }} AS x ON x.id = r.antecedent AND x.length <= {{ options.max_antecedent }}
{% endif %}
{% if lattice.spans %}
-- The sides share no group if the numbers of their groups add up.
JOIN {{ lattice.spans }} AS x_span ON x_span.id = r.antecedent
JOIN {{ lattice.spans }} AS y_span ON y_span.id = r.consequent
JOIN {{ lattice.spans }} AS span ON span.id = r.itemset AND span.group_count = x_span.group_count + y_span.group_count
{% endif %}
{% if options.antecedent %}
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ lattice.subsets }} AS e
    JOIN {{ lattice.items }} AS i ON i.id = e.item
    WHERE e.id = r.antecedent AND NOT i.in_antecedent
)
{% endif %}
