-- Subsets: one row for each frequent itemset and each of its items, with the subset that is left without that item.
SELECT e.id, e.item, e.subset
FROM (
{% for level in levels %}
    {{ "UNION ALL " if not loop.first }}SELECT * FROM {{ level.subsets }}
{% endfor %}
) AS e
{% if sets %}
WHERE e.id IN (SELECT id FROM {{ sets }})
{% endif %}
