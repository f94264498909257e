-- One row for each different basket, as masks with a bit for each of its items, and how many baskets are like it.
{% set mask_columns %}{% for mask in range(masks) %}, mask_{{ mask }}{% endfor %}{% endset %}
SELECT root{{ mask_columns }}, {{ basket_total("b", lines) }} AS weight
FROM (
    SELECT {{ "i.segment" if lines.segment_columns else bigint(-1) }} AS root,
{% if lines.weighted %}
           max(l.weight) AS weight,
{% endif %}
{% for mask in range(masks) %}
           {{ bit_or_of("i.mask_" ~ mask) }} AS mask_{{ mask }}{{ "," if not loop.last }}
{% endfor %}
    FROM {{ lines.table }} AS l
    JOIN {{ item_masks }} AS i ON i.value = l.item{{ and_same_segment("i", "l", lines) }}
    GROUP BY {{ "i.segment, " if lines.segment_columns }}l.{{ lines.keys | join(", l.") }}
) AS b
GROUP BY root{{ mask_columns }}
