-- One row about a stored result, from the columns that every format has.
SELECT stored_at, baskets, source, format_version FROM {{ manifest }}
