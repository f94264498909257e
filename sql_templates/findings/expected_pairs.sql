-- One row for each of some pairs, with the count to expect from the shares of its items in each band.
SELECT p.segment, p.one, p.other, p.count,
       {{ expected_in_all(expected_in_band("b.baskets", "x.count", "y.count")) }} AS expected_count,
{% if at_least | default(false) %}
{% set x, y = "(" ~ double("x.count") ~ " / b.baskets)", "(" ~ double("y.count") ~ " / b.baskets)" %}
{% set c = "(1 / greatest(1, b.d - %s * (1 - %s) - %s * (1 - %s)))" | format(x, x, y, y) %}
{% set b = "(1 - %s * (%s + %s))" | format(c, x, y) %}
{% if are_attributes %}
       {{ expected_in_all("b.baskets * " ~ x ~ " * " ~ y) }} AS least_expected
{% else %}
       -- The least that chance could give: the two items' odds ratio is 1 - 1 / d, with d over the other items alone.
       {{ expected_in_all("b.baskets * (sqrt(power(%s, 2) + 4 * %s * (1 - %s) * %s * %s)\n           - %s) / (2 * %s)" | format(b, c, c, x, y, b, c)) }} AS least_expected
{% endif %}
{% else %}
       {{ expected_in_all(most_in_band("b.baskets", "x.count", "y.count")) }} AS most_expected
{% endif %}
FROM {{ pairs }} AS p
JOIN {{ item_bands }} AS x ON x.id = p.one
JOIN {{ item_bands }} AS y ON y.id = {{ not_before("p.other", "x.band") }} AND y.band = {{ not_before("x.band", "p.other") }}
JOIN {{ bands }} AS b ON b.segment = p.segment AND b.band = x.band
{% if lines.ancestors %}
WHERE {{ unrelated("p.one", "p.other", lines, items) }}
{% endif %}
GROUP BY p.segment, p.one, p.other, p.count
