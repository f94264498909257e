-- One row for each item of each basket.
SELECT {{ options.basket[0] | quote }} AS basket, {{ options.item | quote }} AS item
{% for name in options.segment_by %}, {{ name | quote }} AS segment_{{ loop.index }}{% endfor %}
{% if options.basket_count %}, {{ options.basket_count | quote }} AS weight{% endif %}

FROM {{ source }}
