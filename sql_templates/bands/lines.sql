-- One row for each basket and each of its items, as ids, with the basket's band.
SELECT b.segment AS segment_1{{ and_columns("b", lines.keys) }}{{ ", b.weight" if lines.weighted }}, z.band, {{ element("b.items") }} AS item
FROM {{ baskets }} AS b
JOIN {{ sizes }} AS z ON z.segment = b.segment AND z.size = b.size{{ elements("b.items") }}
