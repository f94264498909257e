-- One row for each root and item, with the number of baskets in its bitmap.
{% set total %}sum(b.scale * (
{% for word in range(words) %}
           {{ "  " if loop.first else "+ " }}{{ bit_count("b.word_" ~ word) }}
{% endfor %}
       )){% endset %}
SELECT b.root AS parent, b.item,
       {{ bigint(total) }} AS count
FROM {{ bitmaps }} AS b
GROUP BY b.root, b.item
