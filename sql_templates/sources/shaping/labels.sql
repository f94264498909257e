{% from "sources/fragments.sql" import code %}
-- One row for each item, with the name to show: its commonest, else its code. A name that two items share gets the code.
WITH names AS (
    SELECT l.item, nullif(trim({{ "n" if names else "l" }}.label), '') AS name
{% if names %}
    FROM (SELECT DISTINCT item FROM {{ rows.table }}) AS l
    LEFT JOIN {{ names }} AS n ON n.code = {{ code("l.item", ignore_case, rows.lines.has_floats) }}
{% else %}
    FROM {{ rows.table }} AS l
{% endif %}
    WHERE l.item IS NOT NULL
), ranked AS (
    SELECT item, name,
           row_number() OVER ({{ partition_by(["item"]) }} ORDER BY CASE WHEN name IS NULL THEN 0 ELSE times END DESC, name ASC) AS place
    FROM (SELECT item, name, count(*) AS times FROM names GROUP BY item, name) AS counted
), chosen AS (
    SELECT item, name, count(*) OVER (PARTITION BY coalesce(name, {{ text("item") }})) AS sharing
    FROM ranked
    WHERE place = 1
)
SELECT item,
       {{ exact("coalesce(name, " ~ text("item") ~ ")") }} AS name,
       {{ exact("CASE WHEN name IS NULL THEN " ~ text("item") ~ " WHEN sharing = 1 THEN name ELSE name || ' (' || " ~ text("item") ~ " || ')' END") }} AS label
FROM chosen
