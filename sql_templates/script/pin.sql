-- A row, if the answer to this query is no longer the one that the script was written for.
SELECT answers
FROM (
    SELECT count(*) AS answers, {{ "count(CASE WHEN answer IN (" ~ answers | map("literal") | join(", ") ~ ") THEN 1 END)" if answers else 0 }} AS as_before
    FROM (
{{ select }}
    ) AS pinned
) AS compared
WHERE answers <> {{ answers | length }} OR as_before <> answers
