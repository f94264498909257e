-- One row for each item whose every pair is counted: {{ "those that reach the threshold and could be in a negative pair" if not options.top else "the %d commonest" % most_items }}.
SELECT {{ integer("row_number() OVER (ORDER BY c.segment DESC, c.place)") }} AS id, c.segment, c.segment AS segment_1, c.id AS value, i.row_count
FROM {{ item_counts }} AS c
JOIN {{ items }} AS i ON i.id = c.id
JOIN {{ segments }} AS s ON s.id = c.segment
{% if not options.top %}
JOIN {{ limits }} AS t ON t.segment = c.segment
WHERE c.count >= s.min_count AND c.reach >= t.least_reach
{% else %}
WHERE c.place <= {{ most_items }} AND c.count >= {{ "s.least_count" if options.has_threshold else 2 }}
{% endif %}
