{% set segment = rows.lines.segment_columns | list %}
{% set in_order = "OVER (PARTITION BY " ~ (["heading"] + segment) | join(", ") ~ " ORDER BY low)" %}
-- One row for each value of a number, with its bin among those that an earlier run made. A value between two bins
-- goes to the nearer, but to a range rather than to a single value. The outer bins take all that lies beyond them.
WITH bins AS (
    SELECT b.*, lag(low) {{ in_order }} AS low_before, lag(high) {{ in_order }} AS high_before
    FROM {{ edges }} AS b
    WHERE lower(heading) = lower({{ rows.cells[cell] | literal }})
),
amounts AS (
    SELECT DISTINCT {{ cell }} AS amount, {{ as_written(cell) }} AS number{{ and_columns("r", segment) }}
    FROM {{ rows.table }} AS r
    WHERE {{ cell }} IS NOT NULL
),
reached AS (
    SELECT v.*, b.bin, row_number() OVER (PARTITION BY v.amount{{ and_columns("v", segment) }} ORDER BY b.low DESC) AS place
    FROM amounts AS v
    JOIN bins AS b ON CASE
        WHEN b.high_before IS NULL THEN TRUE
        WHEN b.low = b.high AND b.low_before < b.high_before THEN v.number >= b.low
        WHEN b.low < b.high AND b.low_before = b.high_before THEN v.number > b.high_before
        ELSE v.number > (b.high_before + b.low) / 2
    END
{% for column in segment %}
     AND {{ same(text("b." ~ column), text("v." ~ column)) }}
{% endfor %}
)
SELECT {{ (segment + ["amount", "bin"]) | join(", ") }} FROM reached WHERE place = 1
