-- One row for each group of baskets, with its number and the number of groups.
SELECT g.*, row_number() OVER (ORDER BY {{ by | join(", ") }}) - 1 AS number, count(*) OVER () AS total
FROM (SELECT DISTINCT {{ by | join(", ") }} FROM {{ lines.table }}) AS g
