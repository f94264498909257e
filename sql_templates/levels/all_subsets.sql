-- Subsets: one row for each frequent itemset and each of its items, with the subset that is left without that item.
{% if not search.needs_subsets %}
WITH RECURSIVE links{{ recursive_columns("id, item, subset") }} AS (
    SELECT id, item, parent AS subset FROM {{ sets }}
    UNION ALL SELECT w.id, e.item, s.id FROM links AS e
    JOIN {{ sets }} AS w ON w.parent = e.id JOIN {{ sets }} AS s ON s.parent = e.subset AND s.item = w.item
) SELECT * FROM {{ whole_recursion("links") }} AS e
{% else %}
SELECT * FROM (
    {{ union_of(search.levels | map(attribute="subsets"), "*") | indent }}
) AS e
{% if is_narrowed %}
WHERE e.id IN (SELECT id FROM {{ sets }})
{% endif %}
{% endif %}
