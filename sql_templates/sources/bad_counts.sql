{% from "sources/fragments.sql" import none_of %}
-- One row for the first basket whose count varies, is empty, or is no whole number from 0 up.
SELECT {{ basket | join(", ") }}, min(weight) AS lowest, max(weight) AS highest, count(*) - count(weight) AS unfilled
FROM {{ rows }}
WHERE {{ none_of(left_out) }}
GROUP BY {{ basket | join(", ") }}
HAVING count(weight) < count(*)
    OR min(weight) <> max(weight)
    OR min(weight) <> floor(min(weight))
    OR NOT min(weight) BETWEEN 0 AND 1000000000000000
ORDER BY {{ basket | join(", ") }}
LIMIT 1
