{% set basket = (lines.segment_columns + lines.keys) | join(", ") %}
-- One row for each distinct item of each basket, with how many times the basket counts.
SELECT DISTINCT {{ basket }}, item, {{ "weight" if lines.weighted else "1 AS weight" }}
FROM {{ lines.table }}
