-- One row for each segment, with a count that its search had.
SELECT id, {{ column | default("min_count") }} FROM {{ segments }}
