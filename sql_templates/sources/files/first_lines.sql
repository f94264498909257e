{% from "sources/files/conversions.sql" import whole_lines %}
{% for file, count in files %}
{{ "UNION ALL " if not loop.first }}SELECT {{ loop.index ~ " || ': ' || " if loop.length > 1 }}coalesce(string_agg(line, ' / '), '') AS answer
FROM (FROM {{ whole_lines([file.pattern], file.compression, 0) }} LIMIT {{ count }})
{% endfor %}
