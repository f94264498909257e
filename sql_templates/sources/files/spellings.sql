{% from "sources/files/conversions.sql" import distinct_cells, fits %}
-- One row: how many of a column's distinct values fit each way to write numbers and dates.
SELECT count(*) AS cells,
{% for spelling in spellings %}
       count(*) FILTER ({{ fits("cell", spelling) }}) AS {{ spelling.name }},
{% endfor %}
       min(cell) AS example,
       min(cell) FILTER (regexp_matches(cell, '[.,]')) AS marked
FROM {{ distinct_cells(source, column, no_value) }}
