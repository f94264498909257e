{% set segments = lattice.segment_names | map("quote") | list %}
-- One row for each finding that is one of these rules, or the mirror of one.
SELECT f.*
FROM {{ findings }} AS f
JOIN (
    SELECT DISTINCT CASE way.n WHEN 0 THEN r.antecedent ELSE r.consequent END AS antecedent,
           CASE way.n WHEN 0 THEN r.consequent ELSE r.antecedent END AS consequent{{ and_columns("r", segments) }}
    FROM (
{{ rules }}
    ) AS r
    CROSS JOIN {{ numbers(2) }} AS way
) AS r ON r.antecedent = f.antecedent AND r.consequent = f.consequent{% for name in segments %} AND {{ same("r." ~ name, "f." ~ name) }}{% endfor %}

