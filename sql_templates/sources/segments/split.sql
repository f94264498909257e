-- One row with the number of baskets whose lines lie in several segments.
SELECT count(*) AS baskets
FROM (
    SELECT 1 AS one
    FROM (SELECT DISTINCT {{ (keys + segments) | join(", ") }} FROM {{ rows }}) AS parts
    WHERE {{ keys | join(" IS NOT NULL AND ") }} IS NOT NULL
    GROUP BY {{ keys | join(", ") }}
    HAVING count(*) > 1
) AS split
