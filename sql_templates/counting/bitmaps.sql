-- Bitmaps: one row for each root, item and block of {{ words * word_bits }} baskets, with a bit set where a basket holds the item.
-- A basket that counts 5 times has a bit in a block of scale 4 and a bit in a block of scale 1.
{% set payload %}{% for mask in range(masks) %}b.mask_{{ mask }}{{ ", " if not loop.last }}{% else %}b.items{% endfor %}{% endset %}
{% set spots %}{% for word in range(words) %}, b.spot_{{ word }}{% endfor %}{% endset %}
{% set spot = integer(remainder("place", word_bits)) %}
{% set lane = "p.power" if shards == 1 else "p.power + 63 * " ~ part([payload], shards) %}
WITH powers AS (
    SELECT w.weight, {{ integer("p.n") }} AS power
    FROM (SELECT DISTINCT weight FROM {{ baskets }}) AS w
    CROSS JOIN {{ numbers(63) }} AS p
    WHERE {{ bit_and("w.weight", bit(integer("p.n"))) }} <> 0
),
-- Like baskets sit together, so that an item misses whole blocks, which then need no row.
placed AS (
    SELECT b.root, {{ payload }}, {{ lane }} AS lane,
           row_number() OVER (PARTITION BY b.root, {{ lane }} ORDER BY {{ payload if masks else array_max("b.items") }}) - 1 AS place
    FROM {{ baskets }} AS b
    JOIN powers AS p ON p.weight = b.weight{{ " WHERE %s >= %d" % (array_length("b.items"), fewest) if fewest | default(0) }}
),
spots AS (
    SELECT b.root, {{ payload }}, {{ integer(quotient("b.place", word_bits * words) ~ " * " ~ 63 * shards ~ " + b.lane") }} AS block,
{% if words == 1 %}
           {{ spot }} AS spot_0
    FROM placed AS b
{% else %}
{% for word in range(words) %}
           CASE WHEN b.word = {{ word }} THEN b.spot ELSE 0 END AS spot_{{ word }}{{ "," if not loop.last }}
{% endfor %}
    FROM (
        SELECT *, {{ remainder("(" ~ quotient("place", word_bits) ~ ")", words) }} AS word, {{ word_with_bit(spot, word_bits) }} AS spot FROM placed
    ) AS b
{% endif %}
)
SELECT root, item, block, {{ bit(integer(remainder("block", 63))) }} AS scale,
{% for word in range(words) %}
       {{ bit_or_of(word_with_bit("spot_0", word_bits) if words == 1 else "spot_" ~ word) }} AS word_{{ word }}{{ "," if not loop.last }}
{% endfor %}
FROM (
{% if masks %}
    SELECT b.root, i.id AS item, b.block{{ spots }}
    FROM spots AS b
    JOIN {{ item_masks }} AS i ON {{ "i.segment = b.root AND " if lines.segment_columns }}(
{% for mask in range(masks) %}
        {{ "  " if loop.first else union_of_bits() ~ " " }}{{ bit_and("b.mask_" ~ mask, "i.mask_" ~ mask) }}
{% endfor %}
    ) <> 0
{% else %}
    SELECT b.root, {{ element("b.items") }} AS item, b.block{{ spots }}
    FROM spots AS b{{ elements("b.items") }}
{% endif %}
) AS holdings
GROUP BY root, item, block
