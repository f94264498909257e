-- One row for each line of the file.
SELECT row_number() OVER () AS number, line
FROM (
{% for compression, group in paths.items() %}
    SELECT line FROM read_csv(
        [{{ group | map("literal") | join(", ") }}],
        auto_detect = false, header = false, skip = {{ skip }}, delim = '', quote = '', escape = '', strict_mode = false,
        compression = '{{ compression }}', hive_partitioning = false, columns = {'line': 'VARCHAR'}
    ){{ " UNION ALL" if not loop.last }}
{% endfor %}
)
