-- One row with the number of rules, counted only as far as the guard.
SELECT count(*) AS count
FROM (
    SELECT 1 AS one
    FROM (
        SELECT {{ cells("r") }}
        FROM {{ splits }} AS r
    ) AS tables
{% if options.min_lift %}
    WHERE {{ measure("lift") }} >= {{ options.min_lift | literal }}
{% endif %}
    LIMIT {{ options.max_rules + 1 }}
) AS counted
