{% set weight = "weight" if lines.weighted else "1" %}
-- One row for each antecedent item and band. Of the baskets there that hold the rest of the antecedent, it has
-- how many hold that item, how many the consequent and how many both, and how many chance would give both.
WITH held AS (
    SELECT l.segment_1 AS segment, l.band{{ ", max(l.weight) AS weight" if lines.weighted }},
{% for item in antecedent %}
           count(CASE WHEN i.value = {{ item | literal }} THEN 1 END) AS has_{{ loop.index }},
{% endfor %}
           count(CASE WHEN {{ among("i.value", antecedent) }} THEN 1 END) AS antecedent_items,
           count(CASE WHEN {{ among("i.value", consequent) }} THEN 1 END) = {{ consequent | length }} AS has_y
    FROM {{ banded_lines }} AS l
    JOIN {{ items }} AS i ON i.id = l.item
    WHERE {{ among("i.value", antecedent + consequent) }}
    GROUP BY l.segment_1, l.band{{ and_columns("l", lines.keys) }}
),
counts AS (
{% for item in antecedent %}
    {{ "UNION ALL " if not loop.first }}SELECT {{ loop.index0 }} AS place, segment, band, {{ bigint("sum(" ~ weight ~ ")") }} AS baskets,
           {{ bigint("sum(" ~ weight ~ " * has_" ~ loop.index ~ ")") }} AS with_item,
           {{ bigint("sum(CASE WHEN has_y THEN " ~ weight ~ " ELSE 0 END)") }} AS with_consequent,
           {{ bigint("sum(CASE WHEN has_y THEN " ~ weight ~ " * has_" ~ loop.index ~ " ELSE 0 END)") }} AS count
    FROM held
    WHERE antecedent_items - has_{{ loop.index }} = {{ antecedent | length - 1 }}
    GROUP BY segment, band
{% endfor %}
)
{% set baskets = "c.baskets" if antecedent | length > 1 else "b.baskets" %}
SELECT c.segment, c.place, b.smallest, b.largest, {{ baskets }} AS baskets, c.with_item, c.with_consequent, c.count,
       {{ expected_in_band(baskets, "c.with_item", "c.with_consequent", consequent | length) }} AS expected_count,
       {{ most_in_band(baskets, "c.with_item", "c.with_consequent") }} AS most_expected
FROM counts AS c
JOIN {{ bands }} AS b ON b.segment = c.segment AND b.band = c.band
