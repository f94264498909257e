-- One row for each segment, with the count at place {{ place }} among its {{ "pairs" if items else "items" }}, to choose where the search starts.
SELECT s.id, s.baskets, s.min_count, r.{{ column }} AS ranked_count
FROM {{ segments }} AS s
LEFT JOIN (
{% if items %}
    SELECT i.segment, c.{{ column }}, row_number() OVER (PARTITION BY i.segment ORDER BY c.{{ column }} DESC) AS place
    FROM {{ counts }} AS c
    JOIN {{ items }} AS i ON i.id = c.parent
{% else %}
    SELECT segment, {{ column }}, row_number() OVER (PARTITION BY segment ORDER BY {{ column }} DESC) AS place
    FROM {{ counts }}
{% endif %}
) AS r ON r.segment = s.id AND r.place = {{ place }}
WHERE s.status = 'mined'
