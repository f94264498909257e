-- One row: how many rows there are.
SELECT count(*) AS total FROM {{ source }}
