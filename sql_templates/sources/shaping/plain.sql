-- One row for each line, without the columns that shaping has used up.
SELECT {{ rows.carried | join(", ") }}, item FROM {{ rows.table }}
