-- One row for each item, with the one bit that stands for it in a basket's masks. Commoner items get higher bits.
SELECT i.id, i.segment{{ and_columns("i", lines.segment_columns) }}, i.value, i.place,
{% for mask in range(masks) %}
       CASE WHEN {{ quotient("i.place", 63) }} = {{ mask }} THEN {{ bit("(62 - " ~ remainder("i.place", 63) ~ ")") }} ELSE 0 END AS mask_{{ mask }}{{ "," if not loop.last }}
{% endfor %}
FROM (SELECT *, {{ integer("row_number() OVER (PARTITION BY segment ORDER BY id) - 1") }} AS place FROM {{ items }}) AS i
