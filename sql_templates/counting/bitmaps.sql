-- Bitmaps: one row for each root, item and block of {{ words * 63 }} baskets, with a bit set where a basket holds the item.
-- A basket that counts 5 times has a bit in a block of scale 4 and a bit in a block of scale 1.
{% set payload %}{% for mask in range(masks) %}b.mask_{{ mask }}{{ ", " if not loop.last }}{% else %}b.items{% endfor %}{% endset %}
{% set lane = "p.power" if shards == 1 else "p.power + 63 * " ~ part([payload], shards) %}
WITH powers AS (
    SELECT w.weight, {{ integer("p.n") }} AS power
    FROM (SELECT DISTINCT weight FROM {{ baskets }}) AS w
    CROSS JOIN {{ numbers(63) }} AS p
    WHERE {{ bit_and("w.weight", bit(integer("p.n"))) }} <> 0
),
placed AS (
    SELECT b.root, {{ payload }}, {{ lane }} AS lane,
           row_number() OVER (PARTITION BY b.root, {{ lane }} ORDER BY {{ payload if masks else "b.weight" }}) - 1 AS place
    FROM {{ baskets }} AS b
    JOIN powers AS p ON p.weight = b.weight
{% if batch.of > 1 %}
    WHERE {{ remainder("b.root", batch.of) }} = {{ batch.number }}
{% endif %}
),
spots AS (
    SELECT b.root, {{ payload }}, b.lane, {{ integer(quotient("b.place", 63)) }} AS word, {{ bit(integer(remainder("b.place", 63))) }} AS spot
    FROM placed AS b
),
words AS (
    SELECT root, item, lane, word, {{ bit_or_of("spot") }} AS bits
    FROM (
{% if masks %}
        SELECT b.root, i.id AS item, b.lane, b.word, b.spot
        FROM spots AS b
        JOIN {{ item_masks }} AS i ON {{ "i.segment = b.root AND " if segmented }}(
{% for mask in range(masks) %}
            {{ "  " if loop.first else "+ " }}{{ bit_and("b.mask_" ~ mask, "i.mask_" ~ mask) }}
{% endfor %}
        ) <> 0
{% else %}
        SELECT root, {{ element("items") }} AS item, lane, word, spot FROM spots{{ elements("items") }}
{% endif %}
    ) AS holdings
    GROUP BY root, item, lane, word
)
SELECT root, item,
       {{ bigint("run") }} * {{ 63 * shards }} + lane AS block,
       {{ bit(integer(remainder("lane", 63))) }} AS scale,
{% for word in range(words) %}
       max(CASE WHEN slot = {{ word }} THEN bits ELSE 0 END) AS word_{{ word }}{{ "," if not loop.last }}
{% endfor %}
FROM (SELECT *, {{ quotient("word", words) }} AS run, {{ remainder("word", words) }} AS slot FROM words) AS w
GROUP BY root, item, lane, run
