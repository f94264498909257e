-- One row with the best confidence that any rule has, and what else could explain an empty result.
SELECT (SELECT count(*) FROM {{ lattice.sets }}) AS itemsets,
       count(*) AS splits,
       max({{ double("w.count") }} / x.count) AS confidence
FROM {{ lattice.sets }} AS w
JOIN {{ lattice.subsets }} AS e ON e.id = w.id
JOIN {{ lattice.sets }} AS x ON x.id = e.subset
{% if options.consequent %}
JOIN {{ lattice.items }} AS i ON i.id = e.item AND i.in_consequent
{% endif %}
