-- One row for each item or group and a group that it overlaps by definition. They never share an itemset.
WITH paths AS (SELECT DISTINCT {{ columns | join(", ") }} FROM {{ grouped }})
SELECT DISTINCT item, ancestor
FROM (
{% for lower_level in columns[:-1] %}
{% set outer = loop %}
{% for upper_level in columns[loop.index:] %}
    {{ "UNION ALL " if not (outer.first and loop.first) }}SELECT {{ lower_level }} AS item, {{ upper_level }} AS ancestor FROM paths
{% endfor %}
{% endfor %}
) AS pairs
WHERE item IS NOT NULL AND ancestor IS NOT NULL
