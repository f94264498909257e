-- One row for each finding and each of its items, with that item's strongest finding.
{% if options.targets %}
-- An item that was asked for is in most findings, and so must not tie them together.
{% endif %}
SELECT id, evidence, item, min(id) OVER (PARTITION BY item) AS best
FROM (
    SELECT m.id, m.evidence, m.item{% if options.targets %}, rank() OVER (PARTITION BY m.id ORDER BY CASE WHEN {{ is_target("i", options) }} THEN 1 ELSE 0 END) AS choice{% endif %}

    FROM (
        SELECT f.id, f.evidence, s.item FROM {{ significant }} AS f JOIN {{ sides }} AS s ON s.id = f.antecedent
        UNION ALL
        SELECT id, evidence, consequent FROM {{ significant }}
    ) AS m
{% if options.targets %}
    JOIN {{ items }} AS i ON i.id = m.item
{% endif %}
) AS members
{% if options.targets %}
WHERE choice = 1
{% endif %}
