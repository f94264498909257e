-- One row for each basket size, the longest first, to choose how to find the pairs.
SELECT {{ array_length("b.items") }} AS size, count(*) AS row_count, {{ basket_total("b", lines) }} AS baskets
FROM {{ baskets }} AS b
GROUP BY {{ array_length("b.items") }}
ORDER BY size DESC
