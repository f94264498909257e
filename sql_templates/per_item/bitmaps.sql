-- One row for each block of the bitmap of each candidate of round {{ round }}.
{% if set_bitmaps %}
SELECT c.id, c.root, x.block, x.scale,
{% for word in range(words) %}
       {{ bit_and("x.word_" ~ word, "y.word_" ~ word) }} AS word_{{ word }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ candidates }} AS c
JOIN {{ set_bitmaps }} AS x ON x.id = c.parent
JOIN {{ bitmaps }} AS y ON {{ in_same_block("c") }}
WHERE {{ shared_baskets("x", "y", words) }} > 0
{% else %}
SELECT {{ bigint("b.root") }} AS id, b.* FROM {{ bitmaps }} AS b WHERE b.item = b.root
{% endif %}
