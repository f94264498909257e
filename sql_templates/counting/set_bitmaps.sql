-- One row for each block of the bitmap of each {{ length }}-itemset that has a candidate to count.
WITH wanted AS (
    SELECT s.id, s.parent, s.item
    FROM {{ sets }} AS s
    WHERE s.id IN (SELECT parent FROM {{ candidates }} WHERE must_count)
)
SELECT *
FROM (
    SELECT s.id, x.root, x.block, x.scale,
{% for word in range(words) %}
           {{ bit_and("x.word_" ~ word, "y.word_" ~ word) }} AS word_{{ word }}{{ "," if not loop.last }}
{% endfor %}
    FROM wanted AS s
    JOIN {{ parent_bitmaps }} AS x ON x.{{ parent_key }} = s.parent
    JOIN {{ bitmaps }} AS y ON {{ in_same_block("s") }}
) AS blocks
WHERE {% for word in range(words) %}{{ " OR " if not loop.first }}{{ has_a_bit("word_" ~ word) }}{% endfor %}
