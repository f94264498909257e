-- Round {{ round }}: one row for each way to a set that may be among its root's {{ most }} commonest: a known set and one
-- more item, or a known set as it stands. Several ways may lead to the same closed itemset.
WITH ways AS (
    SELECT root, id AS parent, item, count, least_count, FALSE AS is_extended
    FROM {{ counts }}
    WHERE count < set_count AND count >= least_count
    UNION ALL
    SELECT root, id, root, count, least_count, is_extended OR is_next
    FROM {{ sets }}
)
SELECT row_number() OVER (ORDER BY parent, item) AS id, root, parent, item, count, least_count, is_extended
FROM (SELECT *, dense_rank() OVER (PARTITION BY root ORDER BY count DESC) AS place FROM ways) AS ranked
WHERE place <= {{ most }}
