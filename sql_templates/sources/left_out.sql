-- One row for each reason why source rows give no item. A row counts under the first that applies.
SELECT reason, count(*) AS total
FROM (
    SELECT CASE
{% for reason, condition in reasons.items() %}
               WHEN {{ condition }} THEN {{ reason | literal }}
{% endfor %}
           END AS reason
    FROM {{ rows }}
    WHERE {{ reasons.values() | join(" OR ") }}
) AS left_out
GROUP BY reason
