-- Baskets: one row for each, with the list of its items that may be frequent.
SELECT {{ each_once("items") }} AS items{{ ", weight" if lines.weighted }}
FROM (
    SELECT {{ collect_once("i.id") }} AS items{{ ", max(l.weight) AS weight" if lines.weighted }}
    FROM {{ lines.table }} AS l
    JOIN {{ items }} AS i ON i.value = l.item{{ and_same_segment("i", "l", lines) }}
{% if batch.of > 1 %}
    WHERE {{ in_batch(part(["l." ~ lines.keys | join(", l.")], 2 * batch.of), batch) }}
{% endif %}
    GROUP BY {{ "i.segment, " if lines.segment_columns }}l.{{ lines.keys | join(", l.") }}
) AS gathered
