-- One row for each value of a number, with the bin that holds it among those that an earlier run made.
SELECT v.*, coalesce(b.bin, 'other') AS bin
FROM (SELECT DISTINCT {{ cell }} AS amount{{ and_columns("r", rows.lines.segment_columns) }} FROM {{ rows.table }} AS r WHERE {{ cell }} IS NOT NULL) AS v
LEFT JOIN {{ edges }} AS b ON lower(b.heading) = lower({{ rows.cells[cell] | literal }})
{% for column in rows.lines.segment_columns %}
    AND {{ same(text("b." ~ column), text("v." ~ column)) }}
{% endfor %}
    AND {{ as_written("v.amount") }} BETWEEN b.low AND b.high
