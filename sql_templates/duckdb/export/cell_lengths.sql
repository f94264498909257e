-- One row with the longest cell of a column, its place, and the longest among the first ones.
SELECT coalesce(max(letters), 0) AS longest, arg_max(sqlminer_row, letters) AS place,
       coalesce(max(letters) FILTER (sqlminer_row <= 500), 0) AS widest
FROM (SELECT sqlminer_row, length({{ name | quote }}) AS letters FROM {{ rows }})
