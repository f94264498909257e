-- One row for each item or level above it, and each group that one of its items is in.
WITH paths AS (
    SELECT l.*, g.group_name
    FROM (SELECT DISTINCT item, {{ levels | join(", ") }} FROM {{ grouped }}) AS l
    JOIN {{ groups }} AS g ON {{ exact(text("g.item")) }} = l.item
)
SELECT item, group_name FROM paths{{ " WHERE " ~ levels | join(" IS NULL AND ") ~ " IS NULL" if not with_items }}
{% for level in levels %}
UNION DISTINCT
SELECT {{ level }}, group_name FROM paths WHERE {{ level }} IS NOT NULL
{% endfor %}
