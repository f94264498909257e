{% from "sources/files/conversions.sql" import whole_lines %}
-- One row for each line of the file.
SELECT row_number() OVER () AS number, line
FROM {{ "(" if paths | length > 1 }}
{%- for compression, group in paths.items() %}
{{ "\nUNION ALL " if not loop.first }}{{ "FROM " if loop.length > 1 }}{{ whole_lines(group, compression, skip) }}
{%- endfor %}{{ ")" if paths | length > 1 }}
