{% set segment = lines.segment_columns | join(", ") %}
-- One row for each segment, with the count of each of a few itemsets, however low.
SELECT {% for itemset in itemsets %}{{ bigint("sum(has_" ~ loop.index ~ (" * weight)" if lines.weighted else ")")) }} AS count_{{ loop.index }}, {% endfor %}{{ segment }}
FROM (
    SELECT {{ segment }}{{ ", max(weight) AS weight" if lines.weighted }},
{% for itemset in itemsets %}
           {% for item in itemset %}{{ " * " if not loop.first }}max(CASE WHEN {{ among("item", [item]) }} THEN 1 ELSE 0 END){% endfor %} AS has_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
    FROM {{ lines.table }}
    WHERE {{ among("item", itemsets | sum(start=()) | unique(case_sensitive=true) | list) }}
    GROUP BY {{ segment }}, {{ lines.keys | join(", ") }}
) AS baskets
GROUP BY {{ segment }}
