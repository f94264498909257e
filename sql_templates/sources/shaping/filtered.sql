{% set basket = rows.basket | join(", ") %}
-- One row for each line that passes the filters on its item{{ ", which may become no item" if exclude_where }}.
SELECT {{ rows.carried | join(", ") }}, {{ "CASE WHEN " ~ exclude_where ~ " THEN NULL ELSE item END AS item" if exclude_where else "item" }}
{% if where_basket %}
FROM (
    SELECT *, max(CASE WHEN {{ where_basket }} THEN 1 ELSE 0 END) OVER ({{ partition_by(rows.basket) }}) AS sqlminer_matches
    FROM {{ source | indent }}{{ "\n    WHERE " ~ where if where }}
) AS item_table
WHERE sqlminer_matches = 1
{% else %}
FROM {{ source }}{{ "\nWHERE " ~ where if where }}
{% endif %}
