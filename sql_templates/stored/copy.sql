-- The rows of a work table, kept as part of the stored result.
SELECT * FROM {{ table }}
