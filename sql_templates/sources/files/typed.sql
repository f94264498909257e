{% from "sources/files/conversions.sql" import convert %}
-- One row for each row of the file, with numbers and dates for filters, beside their spelling for keys and items.
SELECT * REPLACE (
{% for name, spelling in typed.items() %}
           CASE WHEN NOT {{ among(name | quote, no_value) }} THEN {{ convert(name | quote, spelling) }} END AS {{ name | quote }}{{ "," if not loop.last }}
{% endfor %}
       ),
{% for name in typed %}
       {{ name | quote }} AS {{ (name ~ " as written") | quote }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}
