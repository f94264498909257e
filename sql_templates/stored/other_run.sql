-- One row if the name holds the result of another run.
SELECT run_id FROM {{ manifest }} WHERE run_id <> {{ run_id | literal }}
