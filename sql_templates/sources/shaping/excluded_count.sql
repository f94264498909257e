{% from "sources/fragments.sql" import named %}
-- One row for each item that is excluded by name, with the lines that no condition excludes already.
SELECT {{ text("item") }} AS code, times
FROM (
    SELECT item, {{ "count(CASE WHEN " ~ condition ~ " THEN NULL ELSE 1 END)" if condition else "count(*)" }} AS times
    FROM {{ rows.table }}
    GROUP BY item
) AS items
WHERE {{ named(codes, not_text, labels, label_names, prefixes, ignore_case) }}
