{% set carried = rows.carried | join(", ") %}
-- One row for each cell that does not say no. If it does not say yes either, its spelling is kept in odd.
SELECT {{ carried }}, heading,
       CASE
           WHEN {{ among("spelling", present) }} THEN NULL
           WHEN NOT {{ matches("spelling", "^[+]?[0-9]*[.,]?[0-9]+(e[+-]?[0-9]+)?$") }} THEN {{ text("cell") }}
       END AS odd
FROM (
    SELECT {{ carried }}, heading, cell, lower(trim({{ text("cell") }})) AS spelling
    FROM {{ unpivot(rows.table, rows.cells) }}
{% if blank is string %}
    WHERE cell <> {{ blank | literal }} AND cell <> {{ (" " ~ blank) | literal }}
{% elif blank is not none %}
    WHERE cell <> {{ blank }}
{% endif %}
) AS spelt
WHERE CASE
          WHEN {{ among("spelling", absent) }} THEN FALSE
          WHEN {{ among("spelling", present) }} THEN TRUE
          ELSE NOT {{ matches("spelling", "^[+-]?0*[.,]?0+(e[+-]?[0-9]+)?$") }}
      END
