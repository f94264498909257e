-- One row for each length, with how many itemsets have it, and how many of those are sure to give a rule for
-- every split, because they are confident even from their commonest item.
SELECT length, count(*) AS itemsets,
       count(CASE WHEN {{ double("count") }} / commonest >= {{ options.min_confidence | literal }} THEN 1 END) AS sure
FROM (
    SELECT w.length, w.count, max(i.count) AS commonest
    FROM {{ rule_sets }} AS w
    JOIN {{ lattice.subsets }} AS e ON e.id = w.id
    JOIN {{ lattice.sets }} AS i ON i.id = e.item
    GROUP BY w.id, w.length, w.count
) AS itemsets
GROUP BY length
