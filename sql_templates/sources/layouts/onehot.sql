{% set carried = rows.carried | join(", ") %}
-- One row for each cell that says yes, and one with no item for each row, so that an empty basket counts too.
SELECT {{ carried }}, {{ exact("heading") }} AS item
{% if marked %}
FROM {{ marked }}
{% else %}
FROM {{ unpivot(rows.table, rows.cells) }}
WHERE cell
{% endif %}
UNION ALL
SELECT {{ carried }}, NULL FROM {{ rows.table }}
