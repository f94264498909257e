{% set headings = {} %}
-- One row for each column and each way that its first cells are spelt, with a for any letters and 9 for any digit.
-- Only words for yes and no are given as they are, so that no row of the source leaves the database.
WITH first_rows AS (
{% for name in columns %}
{% set _ = headings.update({"cell_" ~ loop.index0: loop.index0 | string}) %}
    {{ "SELECT" if loop.first else "      " }} {{ exact("coalesce(trim(" ~ text(name | quote) ~ "), '')") }} AS cell_{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
    FROM {{ source }}
    LIMIT {{ limit }}
),
spelt AS (
    SELECT heading, cell, {{ among("lower(cell)", words) }} AS is_word
    FROM {{ unpivot("first_rows", headings) }}
)
SELECT heading, is_word, pattern, count(*) AS cells, count(DISTINCT cell) AS spellings
FROM (
    SELECT *, CASE WHEN is_word THEN cell ELSE {{ replace_all(replace_all("cell", "[^0-9 ,;|.+{}\\[\\]-]+", "a"), "[0-9]", "9") }} END AS pattern
    FROM spelt
) AS masked
GROUP BY heading, is_word, pattern
ORDER BY heading, cells DESC, pattern
