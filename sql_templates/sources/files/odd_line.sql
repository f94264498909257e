-- One row for the first line that cannot be split in the plain way.
SELECT number, line
FROM {{ text }}
WHERE {{ "contains(line, " ~ holding | literal ~ ") AND " if holding is defined }}regexp_matches(line, {{ pattern | literal }})
{% if comments %}
  AND NOT {{ among("line[1]", comments) }}
{% endif %}
ORDER BY number
LIMIT 1
