{% from "sources/fragments.sql" import field %}
{% set key_list = keys | join(", ") %}
-- One row for each source row. A segment's value that only some lines of a basket have holds for all of them.
{% for name in segments %}
{{ "WITH " if loop.first }}sole_{{ name }} AS (
    SELECT *
    FROM (
        SELECT d.*, count(*) OVER ({{ partition_by(keys) }}) AS spellings
        FROM (
{% if name in unfiltered %}
            SELECT DISTINCT {% for key in keys + [name] %}{{ field(fields[key]) }} AS {{ key }}{{ ", " if not loop.last }}{% endfor %} FROM {{ source }}
{% else %}
            SELECT DISTINCT {{ key_list }}, {{ name }} FROM {{ rows }}
{% endif %}
        ) AS d
        WHERE {{ name }} {{ "<> ''" if fields[name].is_text else "IS NOT NULL" }}
    ) AS counted
    WHERE spellings = 1
){{ "," if not loop.last }}
{% endfor %}
{% for name in fields %}
{{ "SELECT" if loop.first else "      " }} {{ "coalesce(sole_%s.%s, r.%s) AS %s" % (name, name, name, name) if name in segments else "r." ~ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }} AS r
{% for name in segments %}
LEFT JOIN sole_{{ name }} ON {% for key in keys %}{{ " AND " if not loop.first }}sole_{{ name }}.{{ key }} = r.{{ key }}{% endfor %}

{% endfor %}
