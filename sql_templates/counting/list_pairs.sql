{% if buckets and not buckets.is_exact %}
-- One row for each bucket of pairs that is common enough to hold a frequent pair. Pairs share buckets so that
-- the counters fit in an array; the pairs of these buckets are counted exactly further on.
{% elif longest %}
-- One row for each pair that may be frequent, with the number of baskets of up to {{ longest }} items that hold both.
{% else %}
-- One row for each pair of items that may be frequent, with the number of baskets that hold both.
{% endif %}
{% set weight = ", weight" if lines.weighted else "" %}
{% if buckets %}
SELECT {{ integer(quotient("bucket", buckets.slots)) }} AS parent, {{ integer(remainder("bucket", buckets.slots)) }} AS item, count
FROM (
{% endif %}
SELECT {{ bucket("p.row_start", "p.item", buckets) ~ " AS bucket" if buckets else "p.parent, p.item" }}, {{ basket_total("p", lines) }} AS count
FROM (
    SELECT parent{{ ", parent * " ~ buckets.slots ~ " AS row_start" if buckets }}, {{ element("items") }} AS item{{ weight }}
    FROM (
        {{ item_and_lower("parent", spread(baskets), weight) }}
        WHERE {{ array_length("items") }} {{ "BETWEEN 2 AND " ~ longest if longest else ">= 2" }}{{ clustered_by("parent") }}
    ) AS b{{ elements("items") }}
) AS p
WHERE p.item < p.parent
GROUP BY {{ "bucket" if buckets else "p.parent, p.item" }}
{% if not all_pairs %}
HAVING {{ basket_total("p", lines) }} >= (SELECT min(min_count) FROM {{ segments }} WHERE status = 'mined')
{% if longest %}
    - (SELECT coalesce({{ basket_total("b", lines) }}, 0) FROM {{ baskets }} AS b WHERE {{ array_length("b.items") }} > {{ longest }})
{% endif %}
{% endif %}
{% if buckets %}
) AS buckets
{% endif %}
