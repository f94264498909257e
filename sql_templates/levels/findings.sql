-- One row about what was found, for the summary.
SELECT count(*) AS itemsets,
       count(CASE WHEN length > 1 AND count < {{ few }} THEN 1 END) AS thin,
{% if lattice.tested %}
       (SELECT {{ bigint("coalesce(sum(rules_tested), 0)") }} FROM {{ lattice.tested }}) AS rules_tested,
{% endif %}
       (SELECT max(line_count) FROM {{ line_counts }}) AS most_lines
FROM {{ lattice.sets }}
