SELECT number, line FROM {{ text }}
WHERE {{ "contains(line, " ~ holding | literal ~ ") AND " if holding is defined }}regexp_matches(line, {{ pattern | literal }}){{ " AND NOT " ~ among("line[1]", comments) if comments }}
QUALIFY number = min(number) OVER ()
