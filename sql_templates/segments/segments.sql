-- Segments: one row for each part of the data that is mined by itself, with N and the count threshold.
-- A segment is also the empty itemset, and the parent of its single items.
WITH baskets AS (
    SELECT {{ (lines.segment_columns + lines.keys) | join(", ") }}{{ ", max(weight) AS weight" if lines.weighted }}
    FROM {{ lines.table }}
    GROUP BY {{ (lines.segment_columns + lines.keys) | join(", ") }}
),
totals AS (
    SELECT coalesce({{ basket_total("b", lines) }}, 0) AS baskets{{ and_columns("b", lines.segment_columns) }}
    FROM baskets AS b
{% if lines.segment_columns %}
    GROUP BY {{ lines.segment_columns | join(", ") }}
{% endif %}
)
SELECT {% if lines.segment_columns %}{{ bigint("-row_number() OVER (ORDER BY " ~ lines.segment_columns | join(" NULLS LAST, ") ~ " NULLS LAST)") }}{% else %}{{ bigint(-1) }}{% endif %} AS id{{ and_columns("t", lines.segment_columns) }},
       t.baskets,
{% if min_support %}
{% set guess = bigint("floor(" ~ min_support | literal ~ " * t.baskets)") %}
       -- The least count whose support reaches the threshold. Rounding can put it on either side of the product.
       greatest({{ least_count }}, {{ guess }} + CASE
{% for step in (-1, 0, 1) %}
           WHEN {{ double(guess ~ " + " ~ step) }} / nullif(t.baskets, 0) >= {{ min_support | literal }} THEN {{ step }}
{% endfor %}
           ELSE 0 END) AS min_count,
{% else %}
       {{ bigint(least_count) }} AS min_count,
{% endif %}
{% if lines.segment_columns %}
       CASE WHEN t.baskets < {{ min_baskets }} THEN 'skipped' ELSE 'mined' END AS status
{% else %}
       {{ text("'mined'") }} AS status
{% endif %}
FROM totals AS t
