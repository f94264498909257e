-- One row for each antecedent, and for each set on the way to one from its rarest item.
WITH RECURSIVE paths (id) AS (
    SELECT DISTINCT antecedent_id FROM {{ offers }}
    UNION ALL
    SELECT w.parent FROM paths AS p JOIN {{ sets }} AS w ON w.id = p.id AND w.length > 1
)
SELECT id, length, parent, item
FROM {{ sets }}
WHERE id IN (SELECT id FROM {{ whole_recursion("paths") }} AS p)
