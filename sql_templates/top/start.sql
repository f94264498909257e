{% macro by_segment(counts) %}{% if counts %}, CASE s.id{% for id, count in counts.items() %} WHEN {{ id }} THEN {{ count }}{% endfor %} ELSE 1 END{% endif %}{% endmacro %}
{% if starts or floors %}
-- One row for each segment, with the count at which the search for the top itemsets starts. That is a guess:
-- a check at the end fails if it was too high. The search may not go below least_count{{ ", where ties would pass a guard" if floors }}.
SELECT s.id{{ and_columns("s", lines.segment_columns) }}, s.baskets, s.status, FALSE AS is_filled,
       greatest(1, s.min_count{{ by_segment(floors) }}) AS least_count,
       greatest(1, s.min_count{{ by_segment(starts) }}{{ by_segment(floors) }}) AS min_count
FROM {{ segments }} AS s
{% else %}
-- One row for each segment. The search for the top itemsets starts from its least count.
SELECT *, FALSE AS is_filled, min_count AS least_count FROM {{ segments }}
{% endif %}
