{% set basket = "i.segment" ~ and_columns("l", lines.keys) ~ (", l.weight" if lines.weighted else "") ~ and_columns("l", by | default(())) %}
-- Members: one row for each basket and each of its items, with repeats removed.
{% if sums | default(()) %}
SELECT {{ basket }}, i.id AS item{% for name in sums %}, sum(l.{{ name }}) AS {{ name }}{% endfor %}

{% else %}
SELECT DISTINCT {{ basket }}, i.id AS item
{% endif %}
FROM {{ lines.table }} AS l JOIN {{ items }} AS i ON i.value = l.item{{ and_same_segment("i", "l", lines) }}
{% if sums | default(()) %}
GROUP BY {{ basket }}, i.id
{% endif %}
