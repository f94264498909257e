-- One row for the segment that passes a guard.
SELECT * FROM {{ segments }} WHERE id = {{ segment }}
