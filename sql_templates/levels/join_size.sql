-- One row with the size of the next self-join, and the most children that any parent has.
SELECT {{ bigint("coalesce(sum(children * (children - 1)), 0)") }} AS ordered_pairs, coalesce(max(children), 0) AS largest
FROM (SELECT count(*) AS children FROM {{ sets }} GROUP BY parent) AS siblings
