{% from "sources/files/conversions.sql" import tidy %}
-- One row for each row of the file, as text without spaces round it.{{ " A row with no value in it gets no number." if numbered }}
SELECT
{% if numbered %}
    CASE WHEN file.{{ columns[0] | quote }} BETWEEN '!' AND '~' THEN row_number() OVER ()
         WHEN trim(concat(*COLUMNS(*))) <> '' THEN row_number() OVER () END AS sqlminer_row,
{% endif %}
{% for column in columns %}
{% set name = column | quote %}
{% if column in as_is %}
    {{ name }}{{ "," if not loop.last }}
{% elif missing %}
    CASE WHEN NOT {{ among("trim(" ~ name ~ ")", missing) }} THEN {{ tidy(name) }} END AS {{ name }}{{ "," if not loop.last }}
{% else %}
    {{ tidy(name) }} AS {{ name }}{{ "," if not loop.last }}
{% endif %}
{% endfor %}
FROM (
{% for part, paths in parts.items() %}
    SELECT * FROM read_csv(
        [{{ paths | map("literal") | join(", ") }}],
        auto_detect = false, header = false, skip = {{ part.skip }}, delim = {{ part.separator | literal }}, quote = '"', escape = '"',
        compression = '{{ part.compression }}', hive_partitioning = false,
        columns = {{ "{" }}{% for name in part.names %}{{ name | literal }}: 'VARCHAR'{{ ", " if not loop.last }}{% endfor %}{{ "}" }}
    ){{ " UNION ALL BY NAME" if not loop.last }}
{% endfor %}
) AS file
{% if header %}
-- Files that were joined end to end repeat their header.
WHERE {% for name, heading in header.items() %}file.{{ name | quote }} IS DISTINCT FROM {{ heading | literal }}{{ " OR " if not loop.last }}{% endfor %}

{% endif %}
