-- One row for each segment, with the count at which the search for the top itemsets starts. That is a guess:
-- a check at the end fails if it was too high. The search may not go below least_count.
{% macro by_segment(counts) %}CASE s.id{% for id, count in counts.items() %} WHEN {{ id }} THEN {{ count }}{% endfor %} ELSE 1 END{% endmacro %}
SELECT s.id{{ and_columns("s", columns) }}, s.baskets, s.status,
{% if floors %}
       -- Below these counts, ties would pass a guard.
       greatest(s.min_count, {{ by_segment(floors) }}) AS least_count,
{% else %}
       s.min_count AS least_count,
{% endif %}
       greatest(s.min_count, {{ by_segment(starts) if starts else 1 }}{{ ", " ~ by_segment(floors) if floors }}) AS min_count,
       FALSE AS is_filled
FROM {{ segments }} AS s
