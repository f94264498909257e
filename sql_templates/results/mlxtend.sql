-- One row for each rule, with the measures that mlxtend reports.
SELECT t.*,
{% for name in missing %}
       {{ measure(name) }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM (
    SELECT r.*,
           {{ cells("r") }}
    FROM (
        SELECT {% for name in lattice.segment_names %}r.{{ name | quote }} AS segment_{{ loop.index }}, {% endfor %}r.{{ columns | join(", r.") }}, s.baskets
        FROM ({{ rules }}) AS r
        JOIN {{ segments }} AS s ON TRUE{% for name in lattice.segment_names %} AND {{ same("s." ~ name | quote, "r." ~ name | quote) }}{% endfor %}

    ) AS r
) AS t
