-- One row for each line that has no value for a segment.
SELECT 1 AS one
FROM {{ rows }}
WHERE {% for name in segments %}{{ " OR " if not loop.first }}{{ name }} IS NULL{{ " OR " ~ name ~ " = ''" if fields[name].is_text }}{% endfor %}
