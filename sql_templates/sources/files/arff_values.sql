-- One row for each line of data, split into its values.
SELECT number, trim(line) AS line,
       list_filter(regexp_extract_all(line, {{ pattern | literal }}), lambda cell: cell[1] <> '%') AS cells
FROM {{ text }}
WHERE regexp_matches(line, '^\s*[^%\s]')
