-- One row for each itemset and band, with the number of baskets there that hold it. A segment is the empty set.
SELECT segment AS id, band, baskets AS count FROM {{ bands }}
UNION ALL
SELECT w.id, b.band, w.count FROM {{ lattice.sets }} AS w JOIN {{ bands }} AS b ON b.segment = w.segment AND b.is_uniform
{% if counts %}
UNION ALL
SELECT id, band, count FROM {{ counts }}
{% endif %}
