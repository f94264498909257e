-- One row for each item that an @ITEM line names.
SELECT split_part(line, '=', 2) AS code, trim(regexp_extract(line, '^@ITEM=[^=]*=(.*)', 1)) AS label
FROM {{ text }}
WHERE starts_with(line, '@ITEM=')
