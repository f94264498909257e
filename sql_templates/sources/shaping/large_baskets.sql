-- One row for each basket with more than {{ most }} distinct items. Only a basket with that many lines can be one.
SELECT l.{{ rows.basket | join(", l.") }}, count(l.item) AS line_count
FROM {{ rows.table }} AS l
JOIN (
    SELECT {{ rows.basket | join(", ") }} FROM {{ rows.table }} GROUP BY {{ rows.basket | join(", ") }} HAVING count(item) > {{ most }}
) AS b ON {{ same_basket("b", "l", rows.lines) }}{{ and_same_segment("b", "l", rows.lines) }}
GROUP BY l.{{ rows.basket | join(", l.") }}
HAVING count(DISTINCT l.item) > {{ most }}
