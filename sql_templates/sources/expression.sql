-- One row for each source row. It is never run: the database only tells the type, or what is wrong.
SELECT {{ sql }} AS result FROM {{ source }}
