SELECT {{ columns }}
FROM {{ source }}
{% if filters %}
WHERE ({{ filters | join(")\n  AND (") }})
{% endif %}
{% if order %}
ORDER BY {{ order | join(", ") }}
{% endif %}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
