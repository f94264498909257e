{% set formulas = {"support": "p_both"} if view == "itemsets" else {
    "support": "p_both",
    "confidence": "p_both / p_x",
    "lift": "p_both / p_x / p_y",
    "leverage": "p_both - p_x * p_y",
    "conviction": "CASE WHEN missed > 0 THEN p_not_y / (missed / x) WHEN p_not_y > 0 THEN " ~ infinity() ~ " END",
} %}
-- One row for each basic measure that is not what its definition gives from the counts, up to {{ limit }} of them.
-- These formulas are in shares of the baskets, and on purpose share nothing with those that made the result.
WITH shares AS (
    SELECT r.count, r.{{ formulas | join(", r.") }}, {{ double("r.count") }} / s.baskets AS p_both
{% if view == "rules" %}
         , {{ double("r.antecedent_count") }} / s.baskets AS p_x, {{ double("r.consequent_count") }} / s.baskets AS p_y
         , {{ double("s.baskets - r.consequent_count") }} / s.baskets AS p_not_y
         , {{ double("r.antecedent_count") }} AS x, {{ double("r.antecedent_count - r.count") }} AS missed
{% endif %}
    FROM {{ itemsets if view == "itemsets" else rules }} AS r
    JOIN {{ segments }} AS s ON TRUE{% for name in lattice.segment_names %} AND {{ same("s." ~ name | quote, "r." ~ name | quote) }}{% endfor %}

)
SELECT compared.*, count(*) OVER () AS total
FROM (
{% for name, formula in formulas.items() %}
    {{ "UNION ALL " if not loop.first }}SELECT '{{ name }}' AS measure, count, {{ name }} AS shown, {{ formula }} AS due FROM shares
{% endfor %}
) AS compared
WHERE NOT ({{ same("shown", "due") }} OR coalesce(abs(shown - due) <= 1e-14 + 1e-9 * least(abs(shown), abs(due)), FALSE))
ORDER BY measure, count, shown
LIMIT {{ limit }}
