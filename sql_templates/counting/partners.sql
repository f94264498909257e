{% if buckets %}
-- One row for each root item, with a bit for each of its buckets that may hold a frequent pair.
SELECT {{ quotient("bucket", buckets.slots) }} AS root,
       bitstring_agg(bucket % {{ buckets.slots }}, 0, {{ buckets.slots - 1 }}) AS partners
FROM {{ pairs }}
GROUP BY root
{% else %}
-- One row for each root item, with the commoner items that it pairs with.
SELECT parent AS root, {{ collect("item") }} AS partners
FROM {{ pairs }}
{% if counted %}
WHERE is_generator
{% endif %}
GROUP BY parent
{% if counted %}
HAVING count(*) >= 2
{% endif %}
{% endif %}
