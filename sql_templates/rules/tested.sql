-- One row for each segment, with the number of rules that its itemsets allow before any is judged.
-- An item that may stand on either side is a choice; the others have their side.
{% set on_left = "i.in_antecedent" if options.antecedent else "TRUE" %}
{% set on_right = "i.in_consequent" if options.consequent else "TRUE" %}
WITH choices AS (
    SELECT w.segment, w.length,
           count(CASE WHEN {{ on_left }} AND {{ on_right }} THEN 1 END) AS either_side,
           count(CASE WHEN NOT {{ on_left }} THEN 1 END) AS right_only
    FROM {{ rule_sets }} AS w
    JOIN {{ lattice.subsets }} AS e ON e.id = w.id
    JOIN {{ lattice.items }} AS i ON i.id = e.item
    GROUP BY w.id, w.segment, w.length
)
SELECT c.segment,
       {{ bigint("sum(round(exp(" ~ log_factorial(double("c.either_side")) ~ " - " ~ log_factorial(double("moved.n")) ~ " - " ~ log_factorial(double("c.either_side - moved.n")) ~ ")) * c.itemsets)") }} AS rules_tested
FROM (
    SELECT segment, length, either_side, right_only, count(*) AS itemsets
    FROM choices
    GROUP BY segment, length, either_side, right_only
) AS c
JOIN {{ numbers(lattice.depth + 1) }} AS moved ON moved.n <= c.either_side
WHERE c.right_only + moved.n BETWEEN 1 AND {{ options.max_consequent or "c.length" }}
  AND c.length - c.right_only - moved.n BETWEEN 1 AND {{ options.max_antecedent or "c.length" }}
GROUP BY c.segment
