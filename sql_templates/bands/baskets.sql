{% set carried = "segment, " ~ lines.keys | join(", ") ~ (", weight" if lines.weighted else "") %}
-- One row for each basket, with all of its items, rare ones too, and its size{{ " at the finest level" if lines.ancestors }}.
SELECT {{ carried }}, items, {{ "size" if lines.ancestors else array_length("items") ~ " AS size" }}
FROM (
    SELECT {{ carried }}, {{ each_once("items") }} AS items{{ ", size" if lines.ancestors }}
    FROM (
        SELECT i.segment{{ and_columns("l", lines.keys) }}{{ ", max(l.weight) AS weight" if lines.weighted }}, {{ collect_once("i.id") }} AS items
{% if lines.ancestors %}
               , count(DISTINCT CASE WHEN g.ancestor IS NULL THEN i.id END) AS size
{% endif %}
        FROM {{ lines.table }} AS l
        JOIN {{ items }} AS i ON i.value = l.item{{ and_same_segment("i", "l", lines) }}
{% if lines.ancestors %}
        LEFT JOIN (SELECT DISTINCT ancestor FROM {{ lines.ancestors }}) AS g ON g.ancestor = l.item
{% endif %}
{% if batch.of > 1 %}
        WHERE {{ in_batch(part(["l." ~ lines.keys | join(", l.")], 2 * batch.of), batch) }}
{% endif %}
        GROUP BY i.segment{{ and_columns("l", lines.keys) }}
    ) AS gathered
) AS listed
