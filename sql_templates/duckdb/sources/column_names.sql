SELECT column_name AS answer FROM (DESCRIBE SELECT * FROM {{ source }})
