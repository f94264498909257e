-- One row for each item and each group, with the name to show.
SELECT i.item, coalesce(n.name, i.item) AS name, coalesce(n.label, i.item) AS label
FROM (SELECT DISTINCT item FROM {{ rows.table }} WHERE item IS NOT NULL) AS i
LEFT JOIN {{ labels }} AS n ON {{ text("n.item") }} = i.item
