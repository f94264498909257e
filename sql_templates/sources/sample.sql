-- One row for each of the first rows of the source, as text, to see how it is laid out.
SELECT {% for name in columns %}{{ text(name | quote) }} AS cell_{{ loop.index }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ source }}
LIMIT {{ limit }}
