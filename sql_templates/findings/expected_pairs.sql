-- One row for each of some pairs, with the count to expect from the shares of its items in each band.
SELECT p.segment, p.one, p.other, p.count,
       {{ expected_in_all(expected_in_band("b.baskets", "x.count", "y.count")) }} AS expected_count
FROM {{ pairs }} AS p
JOIN {{ item_bands }} AS x ON x.id = p.one
JOIN {{ item_bands }} AS y ON y.id = {{ not_before("p.other", "x.band") }} AND y.band = {{ not_before("x.band", "p.other") }}
JOIN {{ bands }} AS b ON b.segment = p.segment AND b.band = x.band
{% if lines.ancestors %}
WHERE {{ unrelated("p.one", "p.other", lines, items) }}
{% endif %}
GROUP BY p.segment, p.one, p.other, p.count
