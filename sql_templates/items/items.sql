-- Items: one row for each item of a segment that has enough lines to be frequent, numbered from the commonest.
SELECT {{ integer("row_number() OVER (ORDER BY c.segment DESC, c.line_count DESC, c.item)") }} AS id,
       c.segment{{ and_columns("c", lines.segment_columns) }}, c.item AS value, {{ "coalesce(l.label, " ~ text("c.item") ~ ")" if lines.labels else text("c.item") }} AS label,
{%- for option, values in named_items.items() %} {{ among("c.item", values) }} AS in_{{ option }},{% endfor %} c.row_count
FROM {{ line_counts }} AS c
JOIN {{ segments }} AS s ON s.id = c.segment
{% if beside_targets %}
JOIN {{ beside_targets }} AS t ON t.segment = c.segment AND t.item = c.item
{% endif %}
{% if lines.labels %}
LEFT JOIN {{ lines.labels }} AS l ON l.item = c.item
{% endif %}
WHERE s.status = 'mined' AND {{ "t" if beside_targets else "c" }}.line_count >= s.min_count
{% if only %}
  AND {{ among("c.item", only) }}
{% endif %}
