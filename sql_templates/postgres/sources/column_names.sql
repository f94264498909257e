SELECT json_object_keys(row_to_json(sqlminer_row)) AS answer FROM (SELECT * FROM {{ source }} LIMIT 1) AS sqlminer_row
